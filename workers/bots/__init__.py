"""Computer players. Each knows only what a person in its seat could fetch."""
