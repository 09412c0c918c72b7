"""Helpers that the benchmarks of speed and growth share."""
