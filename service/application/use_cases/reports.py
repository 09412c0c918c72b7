"""Reports of a chat line, or of a player's or a tournament's name: filing, reading and closing them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import Malformed, NotFound
from domain.table.play import seat_of
from projections.read_models.listings import members, place_literal
from projections.sql import Sql
from projections.views.table import ERASED_NAME, Time
from service.application import limits
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.accounts.owning import writing_for_player
from service.application.accounts.players import Players
from service.application.chat import ChatLog
from service.application.installation import Installation
from service.application.limits import Limits
from service.application.moderation.actors import Actor, actor_of
from service.application.moderation.log import Act, ModerationLog
from service.application.tournaments import names as tournament_names
from service.application.tournaments.access import visible
from service.storage.schema import reports

ReportStatus = Literal["open", "closed"]

LINES_EACH_SIDE = 5

_FILE = sa.text(
    "INSERT INTO reports (id, reporter, player, name, table_id, line, tournament, reason, status, created_at)"
    " VALUES (:id, :reporter, :player, :name, :table_id, :line, :tournament, :reason, 'open', :at)"
    " ON CONFLICT (id) DO NOTHING"
)


class _Subject(NamedTuple):
    """What is reported. `name` is the tournament's if there is one, and else the player's."""

    player: str
    name: str
    table_id: str | None = None
    line: int | None = None
    tournament: str | None = None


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

    In a report of a `tournament`, `player` is its organiser, and `reported_name` is the tournament's name.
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
    tournament: str | None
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
        return self._file(caller, "player", _Subject(player.id, player.name), reason)

    def report_tournament(self, caller: Bearer, tournament: str, reason: str | None) -> FiledReport:
        visible(self.access.tournaments.find(tournament), caller, self.players)
        with self.sql.reading() as db:
            organiser, name = tournament_names.organiser_and_name(db, tournament)
        return self._file(caller, "tournament", _Subject(organiser, name, tournament=tournament), reason)

    def report_line(self, caller: Bearer, table_id: str, n: int, reason: str | None) -> FiledReport:
        seat_of(self.access.table(caller, table_id), caller.player)
        author = self.players.identified(self.chat.line(table_id, n).player)
        return self._file(caller, "line", _Subject(author.id, author.name, table_id, n), reason)

    def queue(
        self, by: Bearer | Actor, status: ReportStatus | None, after: tuple[int, str] | None, limit: int | None
    ) -> list[PlayerReport]:
        """Lists the reports that an operator may read, oldest first."""
        query = _readable(actor_of(by, self.players)).order_by(*reports.c["created_at", "id"])
        query = query.where(reports.c.status == status) if status else query
        if after:
            query = query.where(sa.tuple_(*reports.c["created_at", "id"]) > place_literal(after))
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
            act = Act("close_report", reason, report.player, report.table_id, report.line, tournament=report.tournament)
            with self.log.recording(actor, act) as db:
                db.execute(reports.update().where(reports.c.id == report_id).values(status="closed"))

    def _file(self, caller: Bearer, field: str, subject: _Subject, reason: str | None) -> FiledReport:
        """A player reports one line or one name once, so a repeat gives the first report and spends no limit."""
        if subject.player == caller.player:
            raise Malformed({field: ["You cannot report yourself."]})
        where = subject.table_id or subject.tournament or subject.player
        report_id = self.installation.derived_id("report", caller.player, where, str(subject.line or subject.name))
        with self.sql.reading() as db:
            filed = db.scalar(sa.select(reports.c.id).where(reports.c.id == report_id))
        if not filed:
            self.limits.spend(limits.REPORTS, caller.player)
            filing = {"id": report_id, "reporter": caller.player, "reason": reason, "at": self.now()}
            with writing_for_player(self.sql) as db:
                db.execute(_FILE, subject._asdict() | filing)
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
            tournament=row.tournament,
            own_game=bool(row.own_game),
        )


def _readable(reader: Actor) -> sa.Select[Any]:
    """Selects the reports that are neither about the reader nor from one of their running games."""
    own_game = sa.exists().where(
        members.c.table_id == reports.c.table_id, members.c.player == reader.operator, members.c.role == "seated"
    )
    query = sa.select(reports, own_game.label("own_game")).where(reader.may_read_about(reports.c.table_id))
    return query.where(reports.c.player != reader.operator) if reader.operator else query
