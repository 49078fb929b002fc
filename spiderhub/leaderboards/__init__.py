"""Boards, points and daily streaks."""
