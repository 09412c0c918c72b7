"""Brings tables back into play: after a restore from a backup, and once a suspended table can be loaded again."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa
import structlog

from domain.games import VERSIONS
from domain.refusals import NotFound
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.follower import Follower, skipped_events
from projections.read_models.listings import UNFINISHED, listings
from projections.read_models.suspensions import Suspension, not_suspended, rules_key, suspend, suspensions
from projections.sql import Sql
from service.application.installation import Installation
from service.storage.database import Database
from service.storage.schema import pending_restores

RESUME_SECONDS = 30.0

log = structlog.get_logger()


@dataclass(frozen=True)
class Recovery:
    database: Database
    installation: Installation
    tables: Tables
    read_models: Sql
    followers: Sequence[Follower]

    def start(self) -> None:
        """Marks a backup as restored, and suspends or resumes tables. Call it before the first request or task."""
        if self.installation.is_backup:
            with self.database.alone():
                if self.installation.is_backup:
                    self.mark_restored()
        self._suspend_tables_without_rules()
        self.resume()

    def mark_restored(self) -> int:
        """Gives each unfinished table a `restored` entry, and returns how many there are."""
        count = self._begin_restore()
        self.resume()
        return count

    def resume(self) -> None:
        """Resumes each suspended table that now loads, and stores each `restored` entry that is pending."""
        with self.database.reading() as db:
            may_load = suspensions.c.rules.is_(None) | suspensions.c.rules.in_(_installed_rules())
            suspended = [Suspension(*row) for row in db.execute(suspensions.select().where(may_load))]
        for suspension in suspended:
            with suppress(UnreadableTable, NotFound):
                self._resume(suspension)
        with self.database.reading() as db:
            pending = list(db.scalars(pending_restores.select().where(not_suspended(pending_restores.c.table_id))))
        for table_id in pending:
            with suppress(UnreadableTable, NotFound):
                self._restore(table_id)

    def _begin_restore(self) -> int:
        """Records which tables need a `restored` entry before any gets one, so that a crash leaves none out.

        A table whose game is missing stays on that list until the game is back.
        """
        unfinished = sa.select(listings.c.table_id).where(listings.c.status.in_(UNFINISHED))
        with self.read_models.writing() as db:
            db.execute(pending_restores.delete())
            tables = unfinished.union(sa.select(suspensions.c.table_id))
            db.execute(pending_restores.insert().from_select(["table_id"], tables))
            self.installation.begin_history(db, secrets.token_hex(8))
            count = db.execute(sa.select(sa.func.count()).select_from(unfinished.subquery())).scalar_one()
        log.warning("restored", tables=count)
        return count

    def _restore(self, table_id: str) -> None:
        self.tables.mark_restored(table_id)
        with self.database.writing() as db:
            db.execute(pending_restores.delete().where(pending_restores.c.table_id == table_id))

    def _suspend_tables_without_rules(self) -> None:
        query = sa.select(listings.c.table_id, listings.c.rules).where(listings.c.status.in_(UNFINISHED))
        with self.database.reading() as db:
            found = db.execute(query.where(listings.c.rules.not_in(_installed_rules()))).all()
        if found:
            log.error("rules_not_installed", rules=sorted({rules for _, rules in found}), tables=len(found))
            with self.database.writing() as db:
                suspend(db, [Suspension(table_id, self.tables.now(), rules) for table_id, rules in found])

    def _resume(self, suspension: Suspension) -> None:
        table_id = suspension.table_id
        self.tables.resume(table_id, suspension.since)
        for follower in self.followers:
            follower.retry(table_id)
        # A process that still cannot load the table may have skipped it again meanwhile.
        skipped = sa.exists().where(skipped_events.c.table_id == table_id)
        with self.database.writing() as db:
            db.execute(suspensions.delete().where(suspensions.c.table_id == table_id, ~skipped))


def _installed_rules() -> list[str]:
    return [rules_key(*version) for version in VERSIONS]
