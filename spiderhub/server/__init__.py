"""The runtime: the launcher, request handling, static files, proxies and health."""
