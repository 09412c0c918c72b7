"""The log of operators' acts. An entry stays for good, but its words are erased with the account that they concern."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import stamp
from domain.refusals import NotFound
from projections.sql import Sql
from projections.views.table import ERASED_NAME, Time
from service.application.accounts.players import Players
from service.application.installation import Installation
from service.application.moderation.actors import Actor
from service.storage.schema import moderation_log, moderation_words

ActKind = Literal[
    "remove_line",
    "mute",
    "unmute",
    "suspend",
    "unsuspend",
    "rename",
    "rename_tournament",
    "void",
    "rule",
    "close_report",
    "issue_token",
    "add_player",
    "delete_player",
    "grant_operator",
    "revoke_operator",
]


class Act(Struct, frozen=True):
    act: ActKind
    reason: str | None
    player: str | None = None
    table_id: str | None = None
    line: int | None = None
    until: int | None = None
    detail: str | None = None
    tournament: str | None = None


class LoggedAct(Struct, frozen=True):
    """`console_user` is the system user who ran `kifu admin`, and then `operator` is null unless they named one.

    `player` is whom it was done to, or the organiser of `tournament`. `detail` is the name before a rename, or a
    ruling's verdict. It and `reason` are null once they are erased.
    """

    n: int
    at: Time
    act: ActKind
    operator: str | None
    operator_name: str | None
    console_user: str | None
    player: str | None
    name: str | None
    table: str | None
    line: int | None
    tournament: str | None
    until: Time | None
    reason: str | None
    detail: str | None


_ENTRIES = sa.select(moderation_log, *moderation_words.c["reason", "detail"]).select_from(
    moderation_log.outerjoin(moderation_words, moderation_log.c.n == moderation_words.c.n)
)


@dataclass(frozen=True)
class ModerationLog:
    sql: Sql
    caught_up: Sql
    """For queries that use the read models."""
    now: Callable[[], int]
    installation: Installation
    players: Players

    @contextmanager
    def recording(self, by: Actor, act: Act) -> Iterator[sa.Connection]:
        """Logs an act, in a transaction in which the caller carries it out."""
        try:
            with self.sql.writing() as db:
                self.record_in(db, by, act)
                yield db
        except sa.exc.IntegrityError:
            raise NotFound("player") from None

    def record(self, by: Actor, act: Act) -> None:
        """Logs an act that takes other transactions. Call it first, so that no act goes unlogged."""
        with self.recording(by, act):
            pass

    def record_in(self, db: sa.Connection, by: Actor, act: Act) -> None:
        self.installation.lock(db)
        n = (db.scalar(sa.select(sa.func.max(moderation_log.c.n))) or 0) + 1
        row = asdict(act)
        words = {name: row.pop(name) for name in ("reason", "detail")}
        db.execute(moderation_log.insert().values(n=n, at=self.now(), **asdict(by), **row))
        # Why an account was deleted must outlast it.
        owner = act.player if act.player and act.act != "delete_player" else by.operator
        db.execute(moderation_words.insert().values(n=n, owner=owner, **words))

    def entries(self, reader: Actor, player: str | None, before: int | None, limit: int) -> list[LoggedAct]:
        """Lists acts, newest first, but none from the reader's running games and none on a report about the reader."""
        log = moderation_log.c
        query = _ENTRIES.where(reader.may_read_about(log.table_id))
        if reader.operator:
            query = query.where((log.act != "close_report") | (log.player != reader.operator))
        query = query if player is None else query.where(log.player == player)
        query = query if before is None else query.where(log.n < before)
        with self.caught_up.reading() as db:
            rows = db.execute(query.order_by(log.n.desc()).limit(limit)).all()
        names = self.players.names({one for row in rows for one in (row.operator, row.player) if one})
        return [
            LoggedAct(
                n=row.n,
                at=stamp(row.at),
                act=row.act,
                operator=row.operator,
                operator_name=row.operator and names.get(row.operator, ERASED_NAME),
                console_user=row.console_user,
                player=row.player,
                name=row.player and names.get(row.player, ERASED_NAME),
                table=row.table_id,
                line=row.line,
                tournament=row.tournament,
                until=row.until and stamp(row.until),
                reason=row.reason,
                detail=row.detail,
            )
            for row in rows
        ]
