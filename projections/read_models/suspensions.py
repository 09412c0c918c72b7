"""Suspended tables: those that cannot be loaded. Their clocks are stopped, and no task is queued for them."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import sqlalchemy as sa

from domain.store.unreadable import RulesNotInstalled, UnreadableTable
from projections.sql import Sql

# A migration creates it and a rebuild leaves it alone, since the log does not say when a table became unreadable.
suspensions = sa.table(
    "suspensions", sa.column("table_id", sa.Text), sa.column("since", sa.BigInteger), sa.column("rules", sa.Text)
)

_INSERT = sa.text("INSERT INTO suspensions VALUES (:table_id, :since, :rules) ON CONFLICT (table_id) DO NOTHING")
_SUSPENDED = sa.select(suspensions.c.table_id).where(suspensions.c.table_id == sa.bindparam("table_id"))


class Suspension(NamedTuple):
    table_id: str
    since: int
    """When the table was suspended, or 0 if that is not known."""
    rules: str | None
    """The rules that are missing, as `rules_key` writes them, if that is the cause."""


def rules_key(game: str, version: int) -> str:
    return f"{game}/{version}"


def suspension_for(table_id: str, error: UnreadableTable) -> Suspension:
    missing = rules_key(error.game, error.rules) if isinstance(error, RulesNotInstalled) else None
    return Suspension(table_id, 0, missing)


def suspend(db: sa.Connection, tables: Collection[Suspension]) -> None:
    if tables:
        db.execute(_INSERT, [table._asdict() for table in tables])


def not_suspended(table_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    return ~sa.exists().where(suspensions.c.table_id == table_id)


def suspender(sql: Sql) -> Callable[[str, UnreadableTable], None]:
    """Returns a listener that suspends each table that fails to load."""

    def suspend_unreadable(table_id: str, error: UnreadableTable) -> None:
        with sql.reading() as db:
            if db.scalar(_SUSPENDED, {"table_id": table_id}):
                return
        with sql.writing() as db:
            suspend(db, [suspension_for(table_id, error)])

    return suspend_unreadable
