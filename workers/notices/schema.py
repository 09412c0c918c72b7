"""The SQL tables of channels and their deliveries. The migrations create them, and a rebuild leaves them alone.

Whoever changes a channel's deliveries locks the channel's row first, and several rows in the order of their ids.
"""

from typing import Literal

import sqlalchemy as sa

WebhookFormat = Literal["signed", "slack", "discord"]
Kind = Literal[WebhookFormat, "push", "email"]

channels = sa.table(
    "channels",
    sa.column("id", sa.Text),
    sa.column("player", sa.Text),
    sa.column("kind", sa.Text),
    # A URL, or a mail address.
    sa.column("address", sa.Text),
    # A webhook's signing secret, a push subscription's keys, or the token with which mail is unsubscribed.
    sa.column("secret", sa.Text),
    # The id of the token of the device that subscribed to pushes. Revoking it deletes the channel.
    sa.column("token", sa.Text),
    sa.column("events", sa.JSON),
    sa.column("created_at", sa.BigInteger),
    sa.column("enabled", sa.Boolean),
    # The end of the log when it was registered, or last switched on.
    sa.column("since", sa.BigInteger),
    sa.column("claims", sa.BigInteger),
    sa.column("claimed_until", sa.BigInteger),
    sa.column("paused_until", sa.BigInteger),
    sa.column("slow", sa.Boolean),
    sa.column("failures", sa.Integer),
    sa.column("failing_since", sa.BigInteger),
    sa.column("last_failure", sa.Text),
    # The rest are for mail alone, and `digests.py` explains them.
    sa.column("visits", sa.BigInteger),
    sa.column("unanswered", sa.Text),
    sa.column("mailed_since", sa.BigInteger),
    sa.column("mailed", sa.BigInteger),
)
deliveries = sa.table(
    "deliveries",
    sa.column("id", sa.Text),
    sa.column("channel", sa.Text),
    sa.column("table_id", sa.Text),
    # Empty in a row that release 0.1.0 stored.
    sa.column("event", sa.Text),
    sa.column("n", sa.Integer),
    sa.column("at", sa.BigInteger),
    sa.column("tries", sa.Integer),
    # Whether it waits for the player's next visit.
    sa.column("held", sa.Boolean),
)

HEALTHY = {"failures": 0, "failing_since": None, "last_failure": None, "paused_until": 0}


def switch_off(db: sa.Connection, channel: str) -> None:
    db.execute(channels.update().where(channels.c.id == channel).values(enabled=False))
    db.execute(deliveries.delete().where(deliveries.c.channel == channel))
