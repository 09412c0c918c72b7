"""What the benchmarks of speed and growth share."""
