"""Stores blocks, and keeps the two players of a block apart at waiting tables.

Blocks and tables are written in separate transactions. A block is stored and then the tables are read, and a seat is
stored and then the blocks are read. So if the two race, at least one sees the other's write.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import Conflict, Forbidden, NotFound
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from projections.read_models.listings import Listings
from projections.sql import Sql
from service.application import limits
from service.application.accounts.players import Players
from service.application.limits import Limits
from service.storage.schema import blocks

_ADD = sa.text("INSERT INTO blocks VALUES (:player, :blocked, :created_at) ON CONFLICT DO NOTHING")


class StoredBlock(Struct, frozen=True):
    id: str
    """The blocked player's."""
    created_at: int


@dataclass(frozen=True)
class Blocks:
    sql: Sql
    now: Callable[[], int]
    tables: Tables
    listings: Listings
    players: Players
    limits: Limits

    def of(self, player: str) -> list[StoredBlock]:
        """Lists whom a player has blocked, oldest first."""
        query = sa.select(*blocks.c["blocked", "created_at"]).where(blocks.c.player == player)
        with self.sql.reading() as db:
            return [StoredBlock(*row) for row in db.execute(query.order_by(*blocks.c["created_at", "blocked"]))]

    def add(self, player: str, blocked: str) -> StoredBlock:
        """Stores a block unless it exists, and separates the two at each waiting table that they share."""
        own = self.of(player)
        block = next((block for block in own if block.id == blocked), None)
        if block is None:
            self.limits.must_have_room(limits.BLOCKS, len(own))
            self.limits.spend(limits.NEW_BLOCKS, player)
            block = StoredBlock(blocked, self.now())
            try:
                with self.sql.writing() as db:
                    db.execute(_ADD, {"player": player, "blocked": blocked, "created_at": block.created_at})
            except sa.exc.IntegrityError:
                raise NotFound("player") from None
        for table_id in self.listings.shared(player, blocked, "waiting"):
            with suppress(UnreadableTable):
                self.separate(self.tables.get(table_id))
        return block

    def remove(self, player: str, blocked: str) -> None:
        with self.sql.writing() as db:
            db.execute(blocks.delete().where(blocks.c.player == player, blocks.c.blocked == blocked))

    def blockers_among(self, player: str, others: Collection[str]) -> set[str]:
        """Returns those of the others who have blocked the player. Refuses if the player has blocked one of them."""
        pairs = self._among({player, *others})
        if own := sorted(blocked for blocker, blocked in pairs if blocker == player):
            name = self.players.names(own).get(own[0], "that player")
            raise Forbidden("blocked", f"You have blocked {name}. Unblock them to share a table.")
        return {blocker for blocker, blocked in pairs if blocked == player}

    def must_allow_seat(self, table: Table, player: str) -> None:
        """Refuses a seat beside the other player of a block, without telling a blocked player who or why.

        An open seat is also refused if the other is only invited, or taking it would shut them out.
        """
        if not _blocks_apply(table) or table.seat_of(player) is not None:
            return
        others = table.members if table.seat_kept_for(player) is None else {table.opened.creator, *_seated(table)}
        if self.blockers_among(player, others):
            raise Forbidden("forbidden", "You cannot take a seat at this table.")

    def separate(self, table: Table) -> Table:
        """Separates each pair with a block, if both sit or one opened the table. Call it after seating or inviting.

        The blocker leaves, unless it is their own table, so a block removes nobody from someone else's.
        """
        creator = table.opened.creator
        for blocker, blocked in self._among(table.members) if _blocks_apply(table) else ():
            pair = {blocker, blocked}
            if pair <= table.members and (creator in pair or pair <= _seated(table)):
                # A refusal means that the table has started or ended, or that the player has already left it.
                with suppress(Conflict, Forbidden):
                    own = blocker == creator
                    table = self.tables.remove(table.id, blocked) if own else self.tables.leave(table.id, blocker)
        return table

    def _among(self, players: Collection[str]) -> list[tuple[str, str]]:
        if len(players) < 2:
            return []
        query = sa.select(*blocks.c["player", "blocked"]).order_by(*blocks.c["created_at", "player", "blocked"])
        with self.sql.reading() as db:
            rows = db.execute(query.where(blocks.c.player.in_(players), blocks.c.blocked.in_(players)))
            return [(blocker, blocked) for blocker, blocked in rows]


def _blocks_apply(table: Table) -> bool:
    """A tournament's pairings are nobody's choice, and a block must not let a player out of one."""
    return table.status == "waiting" and not table.opened.tournament


def _seated(table: Table) -> set[str]:
    return {seat.player for seat in table.seats if seat.player}
