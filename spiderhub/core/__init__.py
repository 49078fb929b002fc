"""What every app stands on: refusals, limits, sockets, live updates and worker processes."""
