"""What it takes to recover from a step of the clock, a restore, and a table that cannot be loaded."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("outages", sa.Column("unconfirmed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("outages", sa.Column("early_start", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("outages", sa.Column("early_tables", sa.Text, nullable=False, server_default=""))
    op.create_table("pending_restores", sa.Column("table_id", sa.Text, primary_key=True))
    op.create_table(
        "suspensions",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("rules", sa.Text),
    )
    op.create_table(
        "skipped_events",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("follower", sa.Text, primary_key=True),
        sa.Column("aggregate", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
    )
