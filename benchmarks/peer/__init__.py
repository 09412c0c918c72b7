"""Compares Kifu with boardgame.io, under one load generator. `docs/performance.md` gives the method."""
