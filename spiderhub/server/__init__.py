"""Daphne's launcher, the threads that run views, proxies, and SQLite's write lock."""
