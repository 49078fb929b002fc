"""Base sockets, pub/sub between workers, and live pages."""
