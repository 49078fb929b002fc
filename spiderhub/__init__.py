"""The SpiderHub server."""
