"""Stores chat lines. They are outside the tables' hash chains, so that they can be erased."""

from collections.abc import Callable, Collection

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from projections.sql import Sql
from service.application import limits
from service.application.accounts.owning import writing_for_player
from service.application.idempotency import Idempotency
from service.application.limits import Limits
from service.storage.schema import chat_lines, chats

# Lines are numbered from a separate counter, so that the number of an erased line is never used again.
_NEXT_LINE = sa.text(
    "INSERT INTO chats VALUES (:table_id, 1)"
    " ON CONFLICT (table_id) DO UPDATE SET lines = chats.lines + 1 RETURNING lines"
)


class Line(Struct, frozen=True):
    n: int
    player: str
    text: str
    at: int


_LINES = sa.select(*(chat_lines.c[field] for field in Line.__struct_fields__))


class ChatLog:
    def __init__(self, sql: Sql, now: Callable[[], int], limits: Limits, idempotency: Idempotency) -> None:
        self._sql = sql
        self._now = now
        self._limits = limits
        self._idempotency = idempotency

    def append(self, table_id: str, player: str, text: str, retry_key: str | None = None) -> Line:
        return self._idempotency.once(
            retry_key,
            ("chat", player, table_id),
            find=self._find,
            create=lambda line_id: self._insert(line_id, table_id, player, text),
            matches=lambda line: line.text == text,
        )

    def since(self, table_id: str, after: int, limit: int) -> list[Line]:
        query = _LINES.order_by(chat_lines.c.n)
        with self._sql.reading() as db:
            rows = db.execute(query.where(chat_lines.c.table_id == table_id, chat_lines.c.n > after).limit(limit))
            return [Line(*row) for row in rows]

    def last_lines(self, table_ids: Collection[str]) -> dict[str, int]:
        """Returns the number of each table's last line. A table with no chat is left out."""
        with self._sql.reading() as db:
            return dict(db.execute(sa.select(chats).where(chats.c.table_id.in_(table_ids))).all())

    def _insert(self, line_id: str, table_id: str, player: str, text: str) -> Line:
        self._limits.spend(limits.CHAT_LINES, player)
        with writing_for_player(self._sql) as db:
            line = Line(db.execute(_NEXT_LINE, {"table_id": table_id}).scalar_one(), player, text, self._now())
            db.execute(chat_lines.insert().values(id=line_id, table_id=table_id, **asdict(line)))
        return line

    def _find(self, line_id: str) -> Line | None:
        with self._sql.reading() as db:
            row = db.execute(_LINES.where(chat_lines.c.id == line_id)).first()
        return Line(*row) if row else None


def chat_topic(table_id: str) -> str:
    return f"chat:{table_id}"
