"""What the seated players say to each other. It is outside the chain, so that it can be erased."""

from collections.abc import Callable

import sqlalchemy as sa
from msgspec import Struct

from projections.sql import Sql
from service.accounts.owning import writing_for_player
from service.storage.schema import chat_lines

# A count of its own, so that the number of an erased line is never used again.
_NEXT_LINE = sa.text(
    "INSERT INTO chats VALUES (:table_id, 1)"
    " ON CONFLICT (table_id) DO UPDATE SET lines = chats.lines + 1 RETURNING lines"
)


class Line(Struct, frozen=True):
    n: int
    player: str
    text: str
    at: int


class Chat:
    def __init__(self, sql: Sql, now: Callable[[], int]) -> None:
        self._sql = sql
        self._now = now

    def say(self, table_id: str, player: str, text: str) -> Line:
        with writing_for_player(self._sql) as db:
            line = Line(db.execute(_NEXT_LINE, {"table_id": table_id}).scalar_one(), player, text, self._now())
            db.execute(chat_lines.insert().values(table_id=table_id, n=line.n, player=player, text=text, at=line.at))
        return line

    def since(self, table_id: str, after: int, limit: int) -> list[Line]:
        query = sa.select(*(chat_lines.c[field] for field in Line.__struct_fields__)).order_by(chat_lines.c.n)
        with self._sql.reading() as db:
            rows = db.execute(query.where(chat_lines.c.table_id == table_id, chat_lines.c.n > after).limit(limit))
            return [Line(*row) for row in rows]


def chat_topic(table_id: str) -> str:
    return f"chat:{table_id}"
