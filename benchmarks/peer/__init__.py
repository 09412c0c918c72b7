"""Kifu beside boardgame.io, under one load generator. `docs/performance.md` gives the method."""
