"""One module for each command of `kifu`, which exports a click command of its own name."""
