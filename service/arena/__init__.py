"""Plays bots against each other offline, on the server's own tables and views. `docs/arena.md` describes it."""
