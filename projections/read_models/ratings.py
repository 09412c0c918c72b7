"""The read model of ratings: every rated result of a game, in the order of finishing, with its latest ruling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from domain.disputes import DisputeRuled
from domain.table.aggregate import Table
from projections.read_models.follower import Batch, replace_rows
from projections.read_models.rating_rule import OPPONENTS_NEEDED, VERSION, RatedResult, Skill
from projections.sql import Sql

RATED_AT_ONCE = 500


def _standing_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("rating", "games", "wins")),
        sa.Column("opponents", sa.JSON, nullable=False),
        sa.Column("provisional", sa.Boolean, nullable=False),
    ]


metadata = sa.MetaData()
results = sa.Table(
    "rated_results",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("position", sa.BigInteger, nullable=False, index=True),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("departed", sa.JSON, nullable=False),
    sa.Column("ended_early", sa.Boolean, nullable=False),
    sa.Column("played_ranks", sa.JSON, nullable=False),
    # The ranks after any ruling. They are empty for a void result.
    sa.Column("ranks", sa.JSON, nullable=False),
    sa.Index("rated_results_in_order", "game", "position"),
    info={"rule": VERSION},
)
steps = sa.Table(
    "rating_steps",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    *_standing_columns(),
    sa.Column("rank", sa.Integer, nullable=False),
    sa.Column("change", sa.Integer, nullable=False),
    sa.Index("rating_steps_in_order", "game", "position"),
)
standings = sa.Table(
    "standings",
    metadata,
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, nullable=False),
    *_standing_columns(),
)


class Standing(NamedTuple):
    """A player's rating in one game, after the result at `position` in the log."""

    game: str
    player: str
    position: int
    mu: float
    sigma: float
    rating: int
    games: int
    wins: int
    opponents: Sequence[str]
    """The first different opponents, up to the number at which a player stops being provisional."""
    provisional: bool


class BoardPlace(NamedTuple):
    """A position in a leaderboard: the sort key of the last player returned."""

    provisional: bool
    rating: int
    player: str


class Step(NamedTuple):
    """The change that one result made to a player's rating."""

    after: Standing
    rank: int
    change: int
    table_id: str | None
    """None once it has been hidden from a caller."""
    at: int
    public: bool
    players: Sequence[str]


class RatingsProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        rated = [(position, table) for position, table in batch.tables if table.status == "finished" and table.rated]
        if rated:
            replace_rows(
                db, results.c.table_id, replace(batch, tables=rated), [_result(*finished) for finished in rated]
            )
        changed = [*((position, table.game.id) for position, table in rated), *_overturned(db, batch)]
        earliest = {game: position for position, game in sorted(changed, reverse=True)}
        for game, start in earliest.items():
            _rewind(db, game, start)
            self._rate_from(db, game, start)

    def _rate_from(self, db: sa.Connection, game: str, start: int) -> None:
        query = sa.select(*results.c["position", *RatedResult._fields]).where(results.c.game == game)
        query = query.order_by(results.c.position).limit(RATED_AT_ONCE)
        while stretch := db.execute(query.where(results.c.position >= start)).all():
            if counted := [result for result in stretch if result.ranks]:
                self._rate(db, game, counted)
            start = stretch[-1].position + 1

    def _rate(self, db: sa.Connection, game: str, counted: Sequence[Any]) -> None:
        players = sorted({player for result in counted for player in result.players})
        theirs = (standings.c.game == game) & standings.c.player.in_(players)
        now = {player: _newcomer(game, player) for player in players}
        now |= {row.player: Standing(*row) for row in db.execute(standings.select().where(theirs))}
        taken = []
        for position, *stored in counted:
            result = RatedResult(*stored)
            before = [now[player] for player in result.players]
            for was, after, rank in zip(before, _after(before, result, position), result.ranks, strict=True):
                taken.append(after._asdict() | {"rank": rank, "change": after.rating - was.rating})
                now[after.player] = after
        db.execute(steps.insert(), taken)
        db.execute(standings.delete().where(theirs))
        db.execute(standings.insert(), [standing._asdict() for standing in now.values()])


class Ratings:
    """Queries the ratings."""

    def __init__(self, sql: Sql, accounts: sa.Select[str]) -> None:
        """`accounts` selects the ids of the players who have not deleted theirs."""
        self._sql = sql
        self._accounts = accounts

    def leaderboard(self, game: str, after: BoardPlace | None, limit: int) -> list[tuple[int, Standing]]:
        """Lists standings with their ranks, best first, and provisional players after all others."""
        rank = sa.func.rank().over(order_by=(standings.c.provisional, standings.c.rating.desc())).label("rank")
        present = standings.c.player.in_(self._accounts)
        board = sa.select(rank, standings).where(standings.c.game == game, present).subquery()
        order = (board.c.provisional, -board.c.rating, board.c.player)
        query = sa.select(board).order_by(*order).limit(limit)
        if after:
            last = (sa.literal(after.provisional), sa.literal(-after.rating, sa.BigInteger), sa.literal(after.player))
            query = query.where(sa.tuple_(*order) > sa.tuple_(*last))
        with self._sql.reading() as db:
            return [(place, Standing(*standing)) for place, *standing in db.execute(query)]

    def history(self, player: str, game: str | None, before: int | None, limit: int) -> list[Step]:
        """Lists a player's changes of rating, newest first."""
        columns = (steps.c.rank, steps.c.change, *results.c["table_id", "at", "public", "players"])
        query = sa.select(*steps.c[Standing._fields], *columns).where(steps.c.player == player)
        query = query.join_from(steps, results, steps.c.position == results.c.position)
        query = query.where(steps.c.game == game) if game else query
        query = query if before is None else query.where(steps.c.position < before)
        with self._sql.reading() as db:
            rows = db.execute(query.order_by(steps.c.position.desc()).limit(limit))
            return [Step(Standing(*row[: -len(columns)]), *row[-len(columns) :]) for row in rows]


def _newcomer(game: str, player: str) -> Standing:
    skill = Skill()
    return Standing(game, player, 0, *skill, skill.rating, games=0, wins=0, opponents=[], provisional=True)


def _after(before: Sequence[Standing], result: RatedResult, position: int) -> Iterator[Standing]:
    skills = result.skills_after([Skill(was.mu, was.sigma) for was in before])
    for seat, (was, skill) in enumerate(zip(before, skills, strict=True)):
        games, wins = was.games + 1, was.wins + result.is_win(seat)
        opponents = result.opponents_after(was.opponents, seat)
        provisional = len(opponents) < OPPONENTS_NEEDED
        yield Standing(was.game, was.player, position, *skill, skill.rating, games, wins, opponents, provisional)


def _result(position: int, table: Table) -> dict[str, object]:
    assert table.result
    return {
        "table_id": table.id,
        "game": table.game.id,
        "position": position,
        "at": table.at,
        "public": table.opened.visibility == "public",
        "players": [seat.player for seat in table.seats],
        "departed": [seat.departure is not None for seat in table.seats],
        "ended_early": table.ended_early,
        "played_ranks": table.result.ranks,
        "ranks": table.result.ranks,
    }


def _overturned(db: sa.Connection, batch: Batch) -> Iterator[tuple[int, str]]:
    """Stores the ranks that the batch's rulings leave, and yields the position and game of each changed result."""
    rulings = [event for _, event in batch.events if isinstance(event, DisputeRuled)]
    latest = {ruled.table: ruled for ruled in rulings if ruled.verdict != "dismissed"}
    for table_id, ruled in latest.items():
        own = results.c.table_id == table_id
        if result := db.execute(results.select().where(own)).first():
            ranks = {"stands": result.played_ranks, "void": [], "replaced": ruled.ranks}[ruled.verdict]
            if ranks != result.ranks:
                db.execute(results.update().where(own).values(ranks=ranks))
                yield result.position, result.game


def _rewind(db: sa.Connection, game: str, start: int) -> None:
    """Takes a game's ratings back to where they stood before the result at `start`."""
    if not db.execute(steps.delete().where(steps.c.game == game, steps.c.position >= start)).rowcount:
        return
    db.execute(standings.delete().where(standings.c.game == game))
    last = sa.select(steps.c.player, sa.func.max(steps.c.position)).where(steps.c.game == game).group_by(steps.c.player)
    latest = sa.select(*steps.c[Standing._fields]).where(sa.tuple_(steps.c.player, steps.c.position).in_(last))
    db.execute(standings.insert().from_select(Standing._fields, latest))
