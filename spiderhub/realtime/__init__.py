"""Base sockets, pub/sub between processes, and live pages."""
