"""Backups of either database: taking one while the site runs, keeping a week of them, and restoring one."""
