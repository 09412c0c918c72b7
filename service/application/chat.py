"""Stores chat lines. They are outside the tables' hash chains, so that they can be erased."""

from collections.abc import Callable, Collection

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from domain.refusals import NotFound
from projections.read_models.listings import members
from projections.sql import Sql
from service.application import limits
from service.application.accounts import restrictions
from service.application.accounts.owning import writing_for_player
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.limits import Limits
from service.storage.schema import blocks, chat_lines, chats

# Lines are numbered from a separate counter, so that the number of an erased line is never used again.
_NEXT_LINE = sa.text(
    "INSERT INTO chats (table_id, lines, serial) VALUES (:table_id, 1, :serial)"
    " ON CONFLICT (table_id) DO UPDATE SET lines = chats.lines + 1, serial = :serial RETURNING lines"
)
_LAST_SERIAL = sa.select(sa.func.coalesce(sa.func.max(chats.c.serial), 0))


class Line(Struct, frozen=True):
    n: int
    player: str
    text: str
    at: int
    removed: bool = False


_LINES = sa.select(*(chat_lines.c[field] for field in Line.__struct_fields__))


class ChatLog:
    """Each new line gives its table the next *serial*, which orders all tables by their latest lines."""

    def __init__(self, sql: Sql, now: Callable[[], int], limits: Limits, installation: Installation) -> None:
        self._sql = sql
        self._now = now
        self._limits = limits
        self._installation = installation

    def append(self, table_id: str, player: str, text: str, retry_key: str | None = None) -> Line:
        return Idempotency(self._installation).once(
            retry_key,
            ("chat", player, table_id),
            find=lambda line_id: self._find(chat_lines.c.id == line_id),
            create=lambda line_id: self._insert(line_id, table_id, player, text),
            matches=lambda line: line.text == text,
        )

    def since(self, table_id: str, reader: str, after: int, limit: int) -> list[Line]:
        """Lists the lines that a player is shown: none that was removed, and none by a player whom they block."""
        query = _LINES.where(chat_lines.c.table_id == table_id, chat_lines.c.n > after, _shown_to(reader))
        with self._sql.reading() as db:
            return [Line(*row) for row in db.execute(query.order_by(chat_lines.c.n).limit(limit))]

    def last_lines(self, table_ids: Collection[str], reader: str) -> dict[str, int]:
        """Returns the number of the last line that a player is shown at each table. A table with none is left out."""
        last = sa.select(chat_lines.c.n).where(chat_lines.c.table_id == chats.c.table_id, _shown_to(reader))
        query = sa.select(chats.c.table_id, last.order_by(chat_lines.c.n.desc()).limit(1).scalar_subquery())
        with self._sql.reading() as db:
            return {table_id: n for table_id, n in db.execute(query.where(chats.c.table_id.in_(table_ids))) if n}

    def last_serial(self) -> int:
        with self._sql.reading() as db:
            return int(db.execute(_LAST_SERIAL).scalar_one())

    def spoken_at(self, player: str, after: int, until: int, limit: int) -> list[tuple[int, str]]:
        """Lists the serial and id of each table where a player sits whose serial is in this range, lowest first."""
        seated = sa.exists().where(
            members.c.table_id == chats.c.table_id, members.c.player == player, members.c.role == "seated"
        )
        query = sa.select(*chats.c["serial", "table_id"]).where(chats.c.serial > after, chats.c.serial <= until, seated)
        with self._sql.reading() as db:
            return [(serial, table) for serial, table in db.execute(query.order_by(chats.c.serial).limit(limit))]

    def line(self, table_id: str, n: int) -> Line:
        """Returns a line, even if it was removed."""
        if found := self._find(chat_lines.c.table_id == table_id, chat_lines.c.n == n):
            return found
        raise NotFound("line")

    def around(self, table_id: str, n: int, each_side: int) -> list[Line]:
        """Lists a line and its neighbours, removed ones included."""
        query = _LINES.where(chat_lines.c.table_id == table_id, chat_lines.c.n.between(n - each_side, n + each_side))
        with self._sql.reading() as db:
            return [Line(*row) for row in db.execute(query.order_by(chat_lines.c.n))]

    def remove_in(self, db: sa.Connection, table_id: str, n: int) -> None:
        """Hides a line from players. It is kept as evidence, until its writer's account is deleted."""
        own = chat_lines.update().where(chat_lines.c.table_id == table_id, chat_lines.c.n == n)
        db.execute(own.values(removed=True))

    def _insert(self, line_id: str, table_id: str, player: str, text: str) -> Line:
        self._limits.spend(limits.CHAT_LINES, player)
        with writing_for_player(self._sql) as db:
            restrictions.must_not_be(db, self._now(), player, "muted")
            # Serials must be committed in order, or a reader could pass one that is yet to appear.
            self._installation.lock(db)
            place = {"table_id": table_id, "serial": db.execute(_LAST_SERIAL).scalar_one() + 1}
            line = Line(db.execute(_NEXT_LINE, place).scalar_one(), player, text, self._now())
            db.execute(chat_lines.insert().values(id=line_id, table_id=table_id, **asdict(line)))
        return line

    def _find(self, *which: sa.ColumnElement[bool]) -> Line | None:
        with self._sql.reading() as db:
            row = db.execute(_LINES.where(*which)).first()
        return Line(*row) if row else None


def _shown_to(reader: str) -> sa.ColumnElement[bool]:
    blocked = sa.exists().where(blocks.c.player == reader, blocks.c.blocked == chat_lines.c.player)
    return ~chat_lines.c.removed & ~blocked


def chat_topic(table_id: str) -> str:
    return f"chat:{table_id}"
