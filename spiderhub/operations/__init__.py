"""Commands, the jobs and their threads, backups, probes, metrics and logs."""
