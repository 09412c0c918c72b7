"""Telling players over HTTP that a table wants them. `docs/notifications.md` describes what they get."""
