"""Listing tables: the lobby, a player's tables, their inbox, their changes, and the export of their records."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from domain.receipts import Record
from domain.scheduling import offload
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.listings import Filter, Listed, Listings, Order, Place
from service.application import limits
from service.application.accounts.callers import Bearer, Caller
from service.application.chat import ChatLog
from service.application.installation import Installation
from service.application.limits import Limits
from service.application.long_polls import LongPolls, Wait
from service.application.presenter import Presenter

# A cursor has room for this much of the id of the database's history.
_HISTORY_CHARACTERS = 8


class Unexported(Struct, frozen=True):
    """Stands in an export for a table that cannot be loaded."""

    table: str
    code: Literal["table_damaged", "game_unavailable", "internal"]


@dataclass(frozen=True)
class ListService:
    tables: Tables
    listings: Listings
    log_end: Callable[[], int]
    presenter: Presenter
    installation: Installation
    long_polls: LongPolls
    limits: Limits
    chat: ChatLog

    def lobby(
        self, caller: Caller, status: str | None, game: str | None, after: Place | None, limit: int
    ) -> list[Listed]:
        return self._for_caller(caller, self.listings.lobby(status, game, after, limit))

    def own(
        self, caller: Bearer, only: Filter, order: Order, after: Place | None, limit: int, wait: Wait
    ) -> list[Listed]:
        """Lists the caller's tables and invitations, waiting for one if there is none."""
        return self._wait_for_any(caller, wait, lambda: self.listings.of(caller.player, only, order, after, limit))

    def inbox(self, caller: Bearer, only: Filter, after: Place | None, limit: int, wait: Wait) -> list[Listed]:
        """Lists the tables at which the caller is to move, waiting for one if there is none."""
        return self._wait_for_any(caller, wait, lambda: self.listings.waiting_for(caller.player, only, after, limit))

    def changes(self, caller: Bearer, cursor: Place | None, limit: int, wait: Wait) -> tuple[list[Listed], Place]:
        """Lists the caller's tables that changed or had chat since the cursor, and returns the next cursor too."""
        changed, next_cursor = self.long_polls.until(
            caller,
            wait,
            caller.player,
            look=lambda _: offload(lambda: self._changed(caller.player, cursor, limit), "requests"),
            done=lambda found: bool(found[0]),
        )
        return self._for_caller(caller, changed), next_cursor

    def export(
        self, caller: Bearer, game: str | None = None, since: int | None = None, until: int | None = None
    ) -> Iterator[Record | Unexported]:
        """Returns the records of the caller's tables that are over. Each is loaded as the iterator reaches it."""
        self.limits.spend(limits.EXPORTS, caller.player)
        only = Filter(("finished", "cancelled"), game, since, until)
        return map(self._exported, self.listings.ids(caller.player, only))

    def _exported(self, table_id: str) -> Record | Unexported:
        try:
            return self.presenter.record(self.tables.get(table_id))
        except UnreadableTable as error:
            return Unexported(table_id, error.code)

    def _changed(self, player: str, cursor: Place | None, limit: int) -> tuple[list[Listed], Place]:
        """A cursor is a position in the log and `HISTORY:TABLE_SERIAL`, where the serial says how far chat was read.

        One from before a restore starts the list again.
        """
        position, mark = cursor or (0, "")
        mark, _, serial = mark.partition("_")
        (its_history, _, table_id), history = mark.rpartition(":"), self.installation.history[:_HISTORY_CHARACTERS]
        if its_history != history or position > self.log_end():
            position, table_id, serial = 0, "", ""
        # Read first, so that the lists are then at least as new as any line up to it.
        last_serial = self.chat.last_serial()
        changed = self.listings.changed(player, (position, table_id), limit)
        position, table_id = changed[-1].place if changed else (position, table_id)
        read = min(int(serial), last_serial) if serial.isdecimal() else last_serial
        if read < last_serial and (room := limit - len(changed)):
            spoken = self.chat.spoken_at(player, read, last_serial, room)
            read = spoken[-1][0] if len(spoken) == room else last_serial
            listed = {row.summary.id for row in changed}
            summaries = [self.listings.summary(other) for _, other in spoken if other not in listed]
            changed += [Listed((position, table_id), summary) for summary in summaries if summary]
        return changed, (position, f"{history}:{table_id}_{read}")

    def _wait_for_any(self, caller: Bearer, wait: Wait, find: Callable[[], list[Listed]]) -> list[Listed]:
        return self._for_caller(
            caller, self.long_polls.until(caller, wait, caller.player, lambda _: offload(find, "requests"), bool)
        )

    def _for_caller(self, caller: Caller, rows: list[Listed]) -> list[Listed]:
        summaries = offload(lambda: self.presenter.summaries([row.summary for row in rows], caller.player), "requests")
        return [Listed(row.place, summary) for row, summary in zip(rows, summaries, strict=True)]
