"""The tables beside the log, and a log that can only grow."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_REFUSAL = "'events are never changed or deleted'"


def upgrade() -> None:
    _guard_the_log()
    op.create_table(
        "positions",
        sa.Column("follower", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("shape", sa.Text, nullable=False),
    )
    op.create_table("installation", sa.Column("name", sa.Text, primary_key=True), _text("value"))
    op.create_table(
        "signing_keys",
        sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False),
        _text("public"),
        _text("secret"),
        _moment("created_at"),
    )
    op.create_table("heartbeat", _moment("at"))
    op.execute("INSERT INTO heartbeat VALUES (0)")
    op.create_table(
        "outages", sa.Column("went_down", sa.BigInteger, primary_key=True, autoincrement=False), _moment("came_back")
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        _text("name"),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
        sa.Column("password_hash", sa.Text),
        sa.Column("operator", sa.Boolean, nullable=False),
        _moment("created_at"),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text, primary_key=True),
        _owner(),
        sa.Column("hash", sa.Text, nullable=False, unique=True),
        _text("label"),
        _moment("created_at"),
    )
    op.create_table(
        "dispute_words",
        sa.Column("id", sa.Text, primary_key=True),
        # A ruling made at the console has no author.
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), index=True),
        _text("text"),
    )
    op.create_table("chats", sa.Column("table_id", sa.Text, primary_key=True), _count("lines"))
    op.create_table(
        "chat_lines",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("n", sa.Integer, primary_key=True),
        _owner(),
        _text("text"),
        _moment("at"),
    )
    _create_webhooks()


def _create_webhooks() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text, primary_key=True),
        _owner(),
        _text("url"),
        _text("secret"),
        sa.Column("events", sa.JSON, nullable=False),
        _moment("created_at"),
        sa.Column("enabled", sa.Boolean, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("claims", sa.BigInteger, nullable=False),
        _moment("claimed_until"),
        _moment("paused_until"),
        sa.Column("slow", sa.Boolean, nullable=False),
        _count("failures"),
        sa.Column("failing_since", sa.BigInteger),
        sa.Column("last_failure", sa.Text),
        sa.Index("webhooks_by_start", "enabled", "since"),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("webhook", sa.Text, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
        _text("table_id"),
        _count("n"),
        _moment("at"),
        _count("tries"),
        sa.Index("deliveries_by_time", "at", "webhook"),
        sa.Index("deliveries_by_webhook", "webhook", "at"),
        sa.Index("deliveries_by_table", "table_id", "webhook"),
    )


def _guard_the_log() -> None:
    if op.get_bind().dialect.name == "sqlite":
        abort = f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
        op.execute(f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {abort}")
        op.execute(f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {abort}")
        # REPLACE deletes without firing a trigger for it.
        same = "originator_id = NEW.originator_id AND originator_version = NEW.originator_version"
        taken = f"WHEN EXISTS (SELECT 1 FROM stored_events WHERE {same})"
        op.execute(f"CREATE TRIGGER no_replace BEFORE INSERT ON stored_events {taken} {abort}")
    else:
        op.execute(f"CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE {_REFUSAL}; END$$")
        op.execute(
            "CREATE TRIGGER no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events EXECUTE FUNCTION refuse()"
        )


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False)


def _moment(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False)


def _owner() -> sa.Column[str]:
    return sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True)
