"""Measurements of speed and strength. Each is run as `python -m benchmarks.NAME`."""
