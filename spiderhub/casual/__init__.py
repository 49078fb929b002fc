"""Casual play: a shared pool of open deals, and the games that devices play on them and send in."""
