"""Chat among a table's seated players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from domain.canonical import stamp
from domain.scheduling import offload
from domain.table.aggregate import Table
from domain.table.play import seat_of
from projections.views.table import ERASED_NAME, Time
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.accounts.players import Players
from service.application.chat import ChatLog, Line, chat_topic
from service.application.long_polls import LongPolls, Wait


class ChatLine(Struct, frozen=True):
    """`n` counts a table's lines, and has nothing to do with its entries. Hidden lines leave gaps in it."""

    n: int
    at: Time
    player: str
    name: str
    text: str


@dataclass(frozen=True)
class ChatService:
    log: ChatLog
    access: TableAccess
    players: Players
    long_polls: LongPolls
    publish: Callable[[str], None]
    """Wakes a topic's subscribers in every process."""

    def say(self, caller: Bearer, table_id: str, text: str, retry_key: str | None) -> ChatLine:
        table = self._own_table(caller, table_id)
        line = self.log.append(table_id, caller.player, text, retry_key)
        for topic in (chat_topic(table_id), *filter(None, (seat.player for seat in table.seats))):
            self.publish(topic)
        return self._with_names([line])[0]

    def read(self, caller: Bearer, table_id: str, after: int, limit: int, wait: Wait) -> list[ChatLine]:
        """Returns the lines after `after`, waiting for one if there is none."""

        def look(written: Table | None) -> list[Line]:
            self._own_table(caller, table_id)
            return offload(lambda: self.log.since(table_id, caller.player, after, limit))

        return self._with_names(self.long_polls.until(caller, wait, chat_topic(table_id), look, bool))

    def _own_table(self, caller: Bearer, table_id: str) -> Table:
        """Loads a table at which the caller has a seat."""
        table = self.access.table(caller, table_id)
        seat_of(table, caller.player)
        return table

    def _with_names(self, lines: Sequence[Line]) -> list[ChatLine]:
        names = self.players.names({line.player for line in lines})
        return [
            ChatLine(line.n, stamp(line.at), line.player, names.get(line.player, ERASED_NAME), line.text)
            for line in lines
        ]
