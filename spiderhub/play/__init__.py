"""Games: starting, sealing, the socket, the move writer, replays and reviews."""
