"""Deletes an account, and withdraws its player from every table. A suspended player is withdrawn in the same way.

Accounts and the log are written in separate transactions. A deletion erases the account and then reads the tables.
A request that seats a player writes the table and then reads the accounts. So if they race, at least one sees the
other's write, and withdraws the player. In case its process dies first, the sweep checks the tables of each deleted
player for a day.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from domain.canonical import DAY
from domain.refusals import Conflict, Forbidden
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from projections.read_models.listings import UNFINISHED, Filter, Listings, members
from projections.sql import Sql
from service.application.accounts.players import Players
from service.storage.schema import deletions
from workers.tasks import FOUND_AT_ONCE, Arguments

_WATCHED_FOR = DAY


@dataclass(frozen=True)
class Deletions:
    sql: Sql
    now: Callable[[], int]
    tables: Tables
    players: Players
    log_end: Callable[[], int]
    listings: Listings

    def delete(self, player: str) -> None:
        with self.players.erasing(player) as db:
            self.watch(db, player)
        self.finish(player)

    def watch(self, db: sa.Connection, player: str) -> None:
        """Has the sweep check a player's tables. Call it in the transaction that deletes or suspends them."""
        db.execute(deletions.delete().where(deletions.c.player == player))
        db.execute(deletions.insert().values(player=player, checked=0, expires_at=self.now() + _WATCHED_FOR))

    def finish(self, player: str) -> None:
        """Withdraws a player from their tables, unless their suspension is over, and records how far it checked."""
        now, checked = self.now(), self.log_end()
        for table_id in () if self.players.active([player]) else self.listings.ids(player, Filter(UNFINISHED)):
            with suppress(UnreadableTable):
                self._withdraw(table_id, player)
        with self.sql.writing() as db:
            db.execute(deletions.update().where(deletions.c.player == player).values(checked=checked))
            db.execute(deletions.delete().where(deletions.c.player == player, deletions.c.expires_at <= now))

    def unfinished(self) -> list[Arguments]:
        """Lists the deleted players with a table that changed since it was checked, or who were deleted a day ago."""
        changed = sa.exists().where(
            members.c.player == deletions.c.player,
            members.c.status.in_(UNFINISHED),
            members.c.changed > deletions.c.checked,
        )
        query = sa.select(deletions.c.player).where(changed | (deletions.c.expires_at <= self.now()))
        with self.sql.reading() as db:
            return [(player,) for player in db.scalars(query.limit(FOUND_AT_ONCE))]

    def withdraw_deleted(self, table: Table) -> set[str]:
        """Withdraws deleted and suspended players, and returns them. Call it after any write that seats or invites."""
        deleted = table.members - self.players.active(table.members)
        for player in deleted:
            self._withdraw(table.id, player)
        return deleted

    def _withdraw(self, table_id: str, player: str) -> None:
        # A refusal means that the table has started or ended, or that the player has already left it.
        with suppress(Conflict, Forbidden):
            opened = self.tables.get(table_id).opened
            is_own = player == opened.creator and not opened.tournament
            (self.tables.cancel if is_own else self.tables.leave)(table_id, player)
        with suppress(Conflict, Forbidden):
            self.tables.resign(table_id, player)
