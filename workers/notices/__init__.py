"""Tells players about their tables by webhook, chat room, Web Push and mail. `docs/notifications.md` describes it."""
