"""Sends players HTTP notifications about their tables. `docs/notifications.md` describes the messages."""
