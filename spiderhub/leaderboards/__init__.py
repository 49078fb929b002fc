"""Boards, streaks and statistics."""
