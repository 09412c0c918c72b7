"""Webhooks become one kind of channel for notices, and mail that a player asks for gets a queue."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.rename_table("webhooks", "channels")
    op.execute("ALTER TABLE channels RENAME COLUMN url TO address")
    op.add_column("channels", sa.Column("kind", sa.Text, nullable=False, server_default="signed"))
    # Alembic would copy the whole table to add a foreign key on SQLite.
    op.execute("ALTER TABLE channels ADD COLUMN token TEXT REFERENCES tokens (id) ON DELETE CASCADE")
    for name in ("visits", "mailed_since", "mailed"):
        op.add_column("channels", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("channels", sa.Column("unanswered", sa.Text))
    op.create_index("channels_by_token", "channels", ["token"])
    op.create_index("channels_by_address", "channels", ["address"])

    op.execute("ALTER TABLE deliveries RENAME COLUMN webhook TO channel")
    op.add_column("deliveries", sa.Column("event", sa.Text, nullable=False, server_default=""))
    op.add_column("deliveries", sa.Column("held", sa.Boolean, nullable=False, server_default=sa.false()))

    op.create_table(
        "account_mails",
        sa.Column("id", sa.Text, primary_key=True),
        # A request for a password reset is stored without looking up whose address it names.
        sa.Column("token", sa.Text, sa.ForeignKey("tokens.id", ondelete="CASCADE"), index=True),
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), unique=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("send_at", sa.BigInteger, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("guesses", sa.Integer, nullable=False),
        sa.Column("last_failure", sa.Text),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
