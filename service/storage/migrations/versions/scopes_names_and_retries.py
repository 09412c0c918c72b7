"""Tokens' scopes, claims on names, deletions to finish, and what retried requests are found by."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("scope", sa.Text, nullable=False, server_default="account"))
    op.add_column("chat_lines", sa.Column("id", sa.Text))
    op.create_index("chat_lines_by_id", "chat_lines", ["id"], unique=True)
    op.create_table(
        "name_claims",
        sa.Column("hash", sa.Text, nullable=False, index=True),
        # A hold outlives its account, and then belongs to nobody.
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True),
        sa.Column("expires_at", sa.BigInteger, index=True),
    )
    op.create_table(
        "sign_ups",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "deletions",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("checked", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    if sa.inspect(op.get_bind()).has_table("members"):
        # Schema 0001 let a join that raced a deletion keep its seat.
        op.execute(
            "INSERT INTO deletions SELECT DISTINCT player, 0, 0 FROM members WHERE status IN ('waiting', 'playing')"
            " AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = members.player)"
        )
