"""Reports of a chat line or a name: players file them, and operators read and close them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa
from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import Malformed, NotFound
from domain.table.play import seat_of
from projections.read_models.listings import members
from projections.sql import Sql
from projections.views.table import ERASED_NAME, Time
from service.application import limits
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.accounts.owning import writing_for_player
from service.application.accounts.players import Player, Players
from service.application.chat import ChatLog
from service.application.installation import Installation
from service.application.limits import Limits
from service.application.moderation.actors import Actor, actor_of
from service.application.moderation.log import Act, ModerationLog
from service.storage.schema import reports

ReportStatus = Literal["open", "closed"]

LINES_EACH_SIDE = 5

_FILE = sa.text(
    "INSERT INTO reports (id, reporter, player, name, table_id, line, reason, status, created_at)"
    " VALUES (:id, :reporter, :player, :name, :table_id, :line, :reason, 'open', :at) ON CONFLICT (id) DO NOTHING"
)


class FiledReport(Struct, frozen=True):
    id: str


class ReportedLine(Struct, frozen=True):
    n: int
    at: Time
    player: str
    name: str
    text: str
    removed: bool


class PlayerReport(Struct, frozen=True):
    """`player` is the one who is reported. `reported_name` is their name at the time, and `name` their name now.

    `table` and `line` are null in a report of a name. `lines` are the reported line and those around it. `own_game`
    says that the reader had a seat at the table, which bars them from acting on it.
    """

    id: str
    at: Time
    status: ReportStatus
    player: str
    name: str
    reported_name: str
    reporter: str
    reporter_name: str
    reason: str | None
    table: str | None
    line: int | None
    lines: tuple[ReportedLine, ...]
    own_game: bool


@dataclass(frozen=True)
class ReportService:
    sql: Sql
    """Catches up with the log, since who may read a report depends on the lists of tables."""
    now: Callable[[], int]
    access: TableAccess
    players: Players
    chat: ChatLog
    log: ModerationLog
    installation: Installation
    limits: Limits

    def report_name(self, caller: Bearer, id_or_name: str, reason: str | None) -> FiledReport:
        player = self.players.identified(id_or_name)
        return self._file(caller, player, None, None, reason)

    def report_line(self, caller: Bearer, table_id: str, n: int, reason: str | None) -> FiledReport:
        seat_of(self.access.table(caller, table_id), caller.player)
        author = self.players.identified(self.chat.line(table_id, n).player)
        return self._file(caller, author, table_id, n, reason)

    def queue(
        self, by: Bearer | Actor, status: ReportStatus | None, after: tuple[int, str] | None, limit: int | None
    ) -> list[PlayerReport]:
        """Lists the reports that an operator may read, oldest first."""
        query = _readable(actor_of(by, self.players)).order_by(*reports.c["created_at", "id"])
        query = query.where(reports.c.status == status) if status else query
        if after:
            last = sa.tuple_(sa.literal(after[0], sa.BigInteger), sa.literal(after[1]))
            query = query.where(sa.tuple_(*reports.c["created_at", "id"]) > last)
        with self.sql.reading() as db:
            rows = db.execute(query.limit(limit)).all()
        return list(map(self._view, rows))

    def close(self, by: Bearer | Actor, report_id: str, reason: str) -> None:
        """Marks a report as dealt with. Closing it again changes nothing."""
        actor = actor_of(by, self.players)
        with self.sql.reading() as db:
            report = db.execute(_readable(actor).where(reports.c.id == report_id)).first()
        if report is None:
            raise NotFound("report")
        if report.table_id:
            actor.must_have_no_seat(self.access.auditor.metadata(report.table_id))
        if report.status == "open":
            act = Act("close_report", reason, report.player, report.table_id, report.line)
            with self.log.recording(actor, act) as db:
                db.execute(reports.update().where(reports.c.id == report_id).values(status="closed"))

    def _file(
        self, caller: Bearer, player: Player, table_id: str | None, line: int | None, reason: str | None
    ) -> FiledReport:
        """A player reports one line or one name once, so a repeat gives the first report and spends no limit."""
        if player.id == caller.player:
            raise Malformed({"line" if table_id else "player": ["You cannot report yourself."]})
        subject = (table_id, str(line)) if table_id else (player.id, player.name)
        report_id = self.installation.derived_id("report", caller.player, *subject)
        with self.sql.reading() as db:
            filed = db.scalar(sa.select(reports.c.id).where(reports.c.id == report_id))
        if not filed:
            self.limits.spend(limits.REPORTS, caller.player)
            who = {"id": report_id, "reporter": caller.player, "player": player.id, "name": player.name}
            with writing_for_player(self.sql) as db:
                db.execute(_FILE, who | {"table_id": table_id, "line": line, "reason": reason, "at": self.now()})
        return FiledReport(report_id)

    def _view(self, row: Any) -> PlayerReport:
        lines = self.chat.around(row.table_id, row.line, LINES_EACH_SIDE) if row.table_id else []
        known = self.players.names({row.player, row.reporter, *(line.player for line in lines)})

        def name(player: str) -> str:
            return known.get(player, ERASED_NAME)

        return PlayerReport(
            id=row.id,
            at=stamp(row.created_at),
            status=row.status,
            player=row.player,
            name=name(row.player),
            reported_name=row.name,
            reporter=row.reporter,
            reporter_name=name(row.reporter),
            reason=row.reason,
            table=row.table_id,
            line=row.line,
            lines=tuple(
                ReportedLine(line.n, stamp(line.at), line.player, name(line.player), line.text, line.removed)
                for line in lines
            ),
            own_game=bool(row.own_game),
        )


def _readable(reader: Actor) -> sa.Select[Any]:
    """Selects the reports that are neither about the reader nor from one of their running games."""
    own_game = sa.exists().where(
        members.c.table_id == reports.c.table_id, members.c.player == reader.operator, members.c.role == "seated"
    )
    query = sa.select(reports, own_game.label("own_game")).where(reader.may_read_about(reports.c.table_id))
    return query.where(reports.c.player != reader.operator) if reader.operator else query
