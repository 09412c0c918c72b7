"""The read model of tournaments: each one's state, who belongs to it, its tables, and whether it has a step due."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
import structlog

from domain.tournament.aggregate import Tournament, TournamentEvent, evolve
from projections.read_models.follower import Batch
from projections.read_models.listings import UNFINISHED, Place, listings, members, place_literal, read_summary
from projections.read_models.suspensions import not_suspended, rules_key, suspensions
from projections.sql import Sql
from projections.views.summary import Summary

log = structlog.get_logger()

metadata = sa.MetaData()
tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("visibility", sa.Text, nullable=False),
    sa.Column("opened_at", sa.BigInteger, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    sa.Index("tournaments_by_age", "visibility", "opened_at", "id"),
    info={"state": msgspec.json.schema(Tournament)},
)
tournament_members = sa.Table(
    "tournament_members",
    metadata,
    sa.Column("tournament", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True, index=True),
    sa.Column("organiser", sa.Boolean, nullable=False),
    sa.Column("active", sa.Boolean, nullable=False),
    # Null unless the player has withdrawn from a tournament that is being played.
    sa.Column("withdrawn", sa.Boolean, index=True),
)
tournament_tables = sa.Table(
    "tournament_tables",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("tournament", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Index("tournament_tables_by_status", "tournament", "status"),
)

_UNOPENED = "unopened"
_read_state = msgspec.json.Decoder(Tournament).decode

_OWN_TABLE = tournament_tables.c.tournament == tournaments.c.id
_DAMAGED = sa.exists().where(suspensions.c.table_id == tournament_tables.c.table_id, suspensions.c.rules.is_(None))
_TO_OPEN = (tournament_tables.c.status == _UNOPENED) & not_suspended(tournament_tables.c.table_id)
_AWAITED = tournament_tables.c.status.in_([sa.literal(status) for status in (_UNOPENED, *UNFINISHED)]) & ~_DAMAGED
_SEATS_TO_GIVE_UP = (
    sa.select(tournament_members.c.tournament, members.c.table_id, members.c.player)
    .join(members, members.c.player == tournament_members.c.player)
    .join(tournament_tables, tournament_tables.c.table_id == members.c.table_id)
    .where(
        tournament_members.c.withdrawn == sa.true(),
        tournament_tables.c.tournament == tournament_members.c.tournament,
        members.c.status == "waiting",
        not_suspended(members.c.table_id),
    )
    .subquery()
)


class TableStates(NamedTuple):
    """A tournament's tables by id: the summaries of those that are open, and those that cannot be read."""

    summaries: dict[str, Summary]
    damaged: set[str]


class TournamentsProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        changed: dict[str, Tournament] = {}
        for position, event in batch.events:
            if isinstance(event, TournamentEvent):
                try:
                    changed[event.tournament] = evolve(
                        changed.get(event.tournament) or _stored(db, event.tournament), event
                    )
                except (LookupError, ValueError):
                    # One damaged tournament must not stop every table's bots and clocks.
                    log.error("event_damaged", position=position)
        for state in changed.values():
            _store(db, state)
        statuses = [
            {"own_id": table.id, "status": table.status} for _, table in batch.tables if table.opened.tournament
        ]
        if statuses:
            db.execute(
                tournament_tables.update().where(tournament_tables.c.table_id == sa.bindparam("own_id")), statuses
            )


class Tournaments:
    """Queries the tournaments."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def find(self, tournament: str) -> Tournament | None:
        with self._sql.reading() as db:
            return _stored(db, tournament)

    def listed(
        self, member: str | None, status: str | None, game: str | None, after: Place | None, limit: int
    ) -> list[Tournament]:
        """Lists a member's tournaments, or else the public ones, newest first."""
        theirs = sa.select(tournament_members.c.tournament).where(tournament_members.c.player == member)
        query = sa.select(tournaments.c.state)
        query = query.where(tournaments.c.id.in_(theirs) if member else tournaments.c.visibility == "public")
        query = query.where(
            *(tournaments.c[name] == value for name, value in (("status", status), ("game", game)) if value)
        )
        if after:
            query = query.where(sa.tuple_(tournaments.c.opened_at, tournaments.c.id) < place_literal(after))
        query = query.order_by(tournaments.c.opened_at.desc(), tournaments.c.id.desc()).limit(limit)
        with self._sql.reading() as db:
            return list(map(_read_state, db.scalars(query)))

    def unfinished(self, player: str, *, organised: bool) -> int:
        """Counts the unfinished tournaments that a player organises, or else those that they take part in."""
        role = tournament_members.c.organiser if organised else tournament_members.c.active
        query = sa.select(sa.func.count()).where(
            tournament_members.c.player == player,
            role,
            tournaments.c.id == tournament_members.c.tournament,
            tournaments.c.status.in_(UNFINISHED),
        )
        with self._sql.reading() as db:
            return db.execute(query).scalar_one()

    def running_with(self, player: str) -> list[Tournament]:
        """Lists the tournaments that are being played, and from which a player has not withdrawn."""
        query = sa.select(tournaments.c.state).where(
            tournament_members.c.player == player,
            tournament_members.c.active,
            tournaments.c.id == tournament_members.c.tournament,
            tournaments.c.status == "playing",
        )
        with self._sql.reading() as db:
            return list(map(_read_state, db.scalars(query)))

    def tables(self, tournament: str) -> TableStates:
        query = sa.select(tournament_tables.c.table_id, listings.c.summary, _DAMAGED)
        query = query.outerjoin_from(tournament_tables, listings, listings.c.table_id == tournament_tables.c.table_id)
        with self._sql.reading() as db:
            rows = db.execute(query.where(tournament_tables.c.tournament == tournament)).all()
        return TableStates(
            {table: read_summary(summary) for table, summary, _ in rows if summary},
            {table for table, _, damaged in rows if damaged},
        )

    def to_open(self, tournament: str) -> set[str]:
        """Returns the ids of the tables that are paired and not yet open."""
        query = sa.select(tournament_tables.c.table_id).where(tournament_tables.c.tournament == tournament, _TO_OPEN)
        with self._sql.reading() as db:
            return set(db.scalars(query))

    def seats_to_give_up(self, tournament: str) -> list[tuple[str, str]]:
        """Lists the table and the player of each seat that a withdrawn player still has at a waiting table."""
        query = sa.select(*_SEATS_TO_GIVE_UP.c["table_id", "player"]).where(
            _SEATS_TO_GIVE_UP.c.tournament == tournament
        )
        with self._sql.reading() as db:
            return [(table, player) for table, player in db.execute(query)]

    def due(self, rules: Collection[str], deleted: sa.Select[str], but: Collection[str], limit: int) -> list[str]:
        """Lists the tournaments that have a step to take, of those whose rules are among `rules`.

        `deleted` selects the ids of the players who have lately deleted their accounts.
        """
        waiting, playing = tournaments.c.status == "waiting", tournaments.c.status == "playing"
        of_deleted = sa.select(tournament_members.c.tournament).where(tournament_members.c.player.in_(deleted))
        has_a_step = sa.or_(
            playing & sa.exists().where(_OWN_TABLE, _TO_OPEN),
            playing & ~sa.exists().where(_OWN_TABLE, _AWAITED),
            tournaments.c.id.in_(sa.select(_SEATS_TO_GIVE_UP.c.tournament)),
            tournaments.c.id.in_(of_deleted.where(tournament_members.c.active)),
            waiting & tournaments.c.id.in_(of_deleted.where(tournament_members.c.organiser)),
        )
        query = sa.select(tournaments.c.id).where(
            tournaments.c.status.in_(UNFINISHED),
            tournaments.c.rules.in_(rules),
            tournaments.c.id.not_in(but),
            has_a_step,
        )
        with self._sql.reading() as db:
            return list(db.scalars(query.limit(limit)))


def _stored(db: sa.Connection, tournament: str) -> Tournament | None:
    state = db.scalar(sa.select(tournaments.c.state).where(tournaments.c.id == tournament))
    return _read_state(state) if state else None


def _store(db: sa.Connection, state: Tournament) -> None:
    terms, active = state.terms, set(state.active)
    withdrawn = set(state.players) - active if state.status == "playing" else set()
    db.execute(tournaments.delete().where(tournaments.c.id == state.id))
    db.execute(
        tournaments.insert().values(
            id=state.id,
            game=terms.game,
            rules=rules_key(terms.game, terms.rules),
            status=state.status,
            visibility=terms.visibility,
            opened_at=state.opened_at,
            state=msgspec.json.encode(state),
        )
    )
    db.execute(tournament_members.delete().where(tournament_members.c.tournament == state.id))
    db.execute(
        tournament_members.insert().values(tournament=state.id),
        [
            {
                "player": player,
                "organiser": player == state.organiser,
                "active": player in active,
                "withdrawn": player in withdrawn or None,
            }
            for player in state.members
        ],
    )
    known = set(db.scalars(sa.select(tournament_tables.c.table_id).where(tournament_tables.c.tournament == state.id)))
    if paired := [{"table_id": pairing.table} for pairing in state.pairings() if pairing.table not in known]:
        db.execute(tournament_tables.insert().values(tournament=state.id, status=_UNOPENED), paired)
