"""The webhooks' SQL tables. The migrations create them, and a rebuild leaves them alone.

Whoever changes a webhook's deliveries locks the webhook's row first.
"""

import sqlalchemy as sa

webhooks = sa.table(
    "webhooks",
    sa.column("id", sa.Text),
    sa.column("player", sa.Text),
    sa.column("url", sa.Text),
    sa.column("secret", sa.Text),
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
)
deliveries = sa.table(
    "deliveries",
    sa.column("id", sa.Text),
    sa.column("webhook", sa.Text),
    sa.column("table_id", sa.Text),
    sa.column("n", sa.Integer),
    sa.column("at", sa.BigInteger),
    sa.column("tries", sa.Integer),
)

HEALTHY = {"failures": 0, "failing_since": None, "last_failure": None, "paused_until": 0}


def switch_off(db: sa.Connection, webhook: str) -> None:
    db.execute(webhooks.update().where(webhooks.c.id == webhook).values(enabled=False))
    db.execute(deliveries.delete().where(deliveries.c.webhook == webhook))
