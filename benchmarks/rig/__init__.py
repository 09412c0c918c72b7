"""Temporary real servers on the loopback address, for benchmarks and tests."""
