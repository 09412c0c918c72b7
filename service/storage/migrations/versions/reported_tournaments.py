"""The tournament whose name a report, or an operator's act, concerns."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("reports", sa.Column("tournament", sa.Text))
    op.add_column("moderation_log", sa.Column("tournament", sa.Text))
