"""Measures what one hostile caller costs another player. `docs/performance.md` gives the method."""
