"""Measures whether costs stay constant as the service grows. `docs/performance.md` gives the methods."""
