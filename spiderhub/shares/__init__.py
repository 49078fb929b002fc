"""A result that its player has shared: its text, its page, and the friendships that come of playing through a link."""
