"""Real servers on loopback, started and thrown away by benchmarks and tests."""
