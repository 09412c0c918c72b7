"""Blocks, reports, mutes and suspensions, the log of operators' acts, and what chat needs for them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _account() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("chat_lines", sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("chats", sa.Column("serial", sa.BigInteger, nullable=False, server_default="0"))
    op.create_index("chats_by_serial", "chats", ["serial"])
    op.create_table(
        "blocks",
        sa.Column("player", sa.Text, _account(), primary_key=True),
        sa.Column("blocked", sa.Text, _account(), primary_key=True, index=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "restrictions",
        sa.Column("player", sa.Text, _account(), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, index=True),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("reporter", sa.Text, _account(), nullable=False, index=True),
        sa.Column("player", sa.Text, _account(), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("table_id", sa.Text),
        sa.Column("line", sa.BigInteger),
        sa.Column("reason", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Index("reports_by_status", "status", "created_at", "id"),
    )
    op.create_table(
        "moderation_log",
        sa.Column("n", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("act", sa.Text, nullable=False),
        sa.Column("operator", sa.Text),
        sa.Column("console_user", sa.Text),
        sa.Column("player", sa.Text, index=True),
        sa.Column("table_id", sa.Text),
        sa.Column("line", sa.BigInteger),
        sa.Column("until", sa.BigInteger),
    )
    op.create_table(
        "moderation_words",
        sa.Column("n", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("owner", sa.Text, _account(), index=True),
        sa.Column("reason", sa.Text),
        sa.Column("detail", sa.Text),
    )
