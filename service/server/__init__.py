"""The HTTP server: one event loop that holds every connection, and thread pools for whatever can block."""
