"""What an operator runs: the server, the commands and the admin."""
