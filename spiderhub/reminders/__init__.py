"""Reminders by web push: who has asked for them, what they say, when they may go, and sending them."""
