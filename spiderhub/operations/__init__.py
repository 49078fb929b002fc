"""The `spiderhub` command's subcommands, backups and imports."""
