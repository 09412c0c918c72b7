"""Whether costs stay level as the service grows. `docs/performance.md` gives the methods."""
