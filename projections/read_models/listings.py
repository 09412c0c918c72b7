"""The read model of lists of tables: the lobby, each player's tables, their inbox, and what changed for them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
import sqlalchemy as sa

from domain.canonical import millis
from domain.disputes import DisputeRuled
from domain.table.aggregate import Table
from projections.read_models.follower import Batch, replace_rows
from projections.read_models.suspensions import rules_key
from projections.sql import Sql
from projections.views.summary import Summary, summary

UNFINISHED = ("waiting", "playing")

metadata = sa.MetaData()
listings = sa.Table(
    "listings",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("visibility", sa.Text, nullable=False),
    sa.Column("opened_at", sa.BigInteger, nullable=False),
    sa.Column("summary", sa.LargeBinary, nullable=False),
    sa.Index("lobby", "visibility", "opened_at", "table_id"),
    sa.Index("lobby_by_status", "visibility", "status", "opened_at", "table_id"),
    sa.Index("lobby_by_game", "visibility", "game", "opened_at", "table_id"),
    sa.Index("lobby_by_both", "visibility", "status", "game", "opened_at", "table_id"),
    info={"summary": msgspec.json.schema(Summary)},
)
members = sa.Table(
    "members",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("tournament", sa.Text),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("opened_at", sa.BigInteger, nullable=False),
    sa.Column("deadline", sa.BigInteger),
    sa.Column("changed", sa.BigInteger, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    # Both are null unless the player is still playing there.
    sa.Column("away_until", sa.BigInteger),
    sa.Column("vacation_left", sa.BigInteger),
    sa.Index("members_by_return", "away_until"),
    sa.Index("members_by_last_entry", "player", "at", "table_id"),
    sa.Index("members_by_age", "player", "opened_at", "table_id"),
    sa.Index("members_by_status", "player", "status", "opened_at", "table_id"),
    sa.Index("members_by_deadline", "player", "deadline", "table_id"),
    sa.Index("members_by_change", "player", "changed"),
)
# The summary is the one from when the player left: what happens later at a private table is not theirs to know.
departures = sa.Table(
    "departures",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("changed", sa.BigInteger, nullable=False),
    sa.Column("summary", sa.LargeBinary, nullable=False),
)

Order = Literal["opened", "changed"]
Place = tuple[int, str]
"""A position in a list: the sort key and id of the last table returned. It stays valid after a rebuild."""

# Invitations get one place in this many on the first page of a player's tables.
_PLACES_AN_INVITATION = 10
# Taken from the sort key of an invitation that is listed after all games. It exceeds any time.
_DEFERRED = 2**50
_OWN_PLACE = re.compile(r"(?:(\d{1,15})_(\w*):)?(.*)")

read_summary = msgspec.json.Decoder(Summary).decode


class Listed(NamedTuple):
    place: Place
    summary: Summary


class Filter(NamedTuple):
    """Which of a player's tables to list. `since` and `until` bound the time of the last entry, `until` excluded."""

    statuses: Sequence[str] = ()
    game: str | None = None
    since: int | None = None
    until: int | None = None

    def conditions(self) -> Iterator[sa.ColumnElement[bool]]:
        if self.statuses:
            yield members.c.status.in_(self.statuses)
        if self.game:
            yield members.c.game == self.game
        if self.since is not None:
            yield members.c.at >= self.since
        if self.until is not None:
            yield members.c.at < self.until


class ListingsProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        replace_rows(db, listings.c.table_id, batch, [_listing(table) for _, table in batch.tables])
        replace_rows(db, members.c.table_id, batch, [row for at, table in batch.tables for row in _members(table, at)])
        for position, player, table in batch.departures:
            db.execute(departures.delete().where(departures.c.player == player, departures.c.table_id == table.id))
            then = msgspec.json.encode(summary(table))
            db.execute(departures.insert().values(player=player, table_id=table.id, changed=position, summary=then))
        for position, event in batch.events:
            if isinstance(event, DisputeRuled):
                db.execute(members.update().where(members.c.table_id == event.table).values(changed=position))


class Listings:
    """Queries the lists of tables."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def lobby(self, status: str | None, game: str | None, after: Place | None, limit: int) -> list[Listed]:
        """Lists public tables, newest first."""
        query = sa.select(listings.c.opened_at, listings.c.table_id, listings.c.summary)
        filters = {"visibility": "public", "status": status, "game": game}
        query = query.where(*(listings.c[name] == value for name, value in filters.items() if value))
        return self._page(query, after, limit, descending=True)

    def of(self, player: str, only: Filter, order: Order, after: Place | None, limit: int) -> list[Listed]:
        """Lists a player's tables and invitations, the last to be opened or changed first.

        Only the newest few open invitations are listed among the games. The others come last, so that a flood of
        them cannot fill the first page. Each place holds where that cut was made, so that later pages agree.
        """
        key = members.c.opened_at if order == "opened" else members.c.at
        query, invited = _of_player(player, key).where(*only.conditions()), members.c.role == "invited"
        is_open = invited & (members.c.status == "waiting")
        if after and (parts := _OWN_PLACE.fullmatch(after[1])):
            cut, after = (int(parts[1] or 0), parts[2] or ""), (after[0], parts[3])
        else:
            newest = self._page(query.where(is_open), None, max(1, limit // _PLACES_AN_INVITATION), descending=True)
            # The start of an id is enough to break a tie, and a cursor has no room for more.
            cut = (newest[-1].place[0], newest[-1].place[1][:8]) if newest else (0, "")
        in_place = ~invited | (is_open & (sa.tuple_(key, members.c.table_id) >= place_literal(cut)))
        past_games = (after[0] + _DEFERRED, after[1]) if after and after[0] < 0 else None
        rows = [] if past_games else self._page(query.where(in_place), after, limit, descending=True)
        if len(rows) < limit:
            rest = self._page(query.where(~in_place), past_games, limit - len(rows), descending=True)
            rows += [Listed((at - _DEFERRED, table_id), table) for (at, table_id), table in rest]
        return [Listed((at, f"{cut[0]}_{cut[1]}:{table_id}"), table) for (at, table_id), table in rows]

    def shared(
        self, player: str, other: str, status: str, role: str | None = None, other_role: str | None = None
    ) -> list[str]:
        """Lists the ids of the tables with this status of which both are members, in these roles if any are given."""
        theirs = members.alias()
        query = sa.select(members.c.table_id).join_from(members, theirs, members.c.table_id == theirs.c.table_id)
        query = query.where(members.c.player == player, members.c.status == status, theirs.c.player == other)
        roles = [column == wanted for column, wanted in ((members.c.role, role), (theirs.c.role, other_role)) if wanted]
        with self._sql.reading() as db:
            return list(db.scalars(query.where(*roles)))

    def waiting_for(self, player: str, only: Filter, after: Place | None, limit: int) -> list[Listed]:
        """Lists the tables at which a player is to move, nearest deadline first."""
        query = _of_player(player, members.c.deadline).where(members.c.deadline.is_not(None), *only.conditions())
        return self._page(query, after, limit)

    def changed(self, player: str, after: Place | None, limit: int) -> list[Listed]:
        """Lists a player's tables in the order of their last changes. One that they left is listed as it was then."""
        back = sa.exists().where(members.c.table_id == departures.c.table_id, members.c.player == player)
        left = sa.select(*departures.c["changed", "table_id", "summary"]).where(departures.c.player == player, ~back)
        both = _of_player(player, members.c.changed).union_all(left).subquery()
        return self._page(sa.select(*both.c), after, limit)

    def summary(self, table_id: str) -> Summary | None:
        with self._sql.reading() as db:
            stored = db.scalar(sa.select(listings.c.summary).where(listings.c.table_id == table_id))
        return read_summary(stored) if stored else None

    def away(self, player: str) -> list[tuple[str, str, int]]:
        """Lists the id and game of each table that a player is playing at, and until when their clock is stopped."""
        query = sa.select(*members.c["table_id", "game", "away_until"]).order_by(*members.c["opened_at", "table_id"])
        with self._sql.reading() as db:
            rows = db.execute(query.where(members.c.player == player, members.c.away_until.is_not(None)))
            return [(table_id, game, until) for table_id, game, until in rows]

    def ids(self, player: str, only: Filter) -> list[str]:
        query = sa.select(members.c.table_id).where(members.c.player == player, *only.conditions())
        with self._sql.reading() as db:
            return list(db.scalars(query.order_by(members.c.opened_at, members.c.table_id)))

    def unfinished(self, player: str) -> dict[str, int]:
        """Counts a player's unfinished tables by their role at each. A tournament's tables count against no quota."""
        query = (
            sa.select(members.c.role, sa.func.count()).where(members.c.tournament.is_(None)).group_by(members.c.role)
        )
        with self._sql.reading() as db:
            rows = db.execute(query.where(members.c.player == player, members.c.status.in_(UNFINISHED)))
            return dict(rows.all())

    def _page(
        self, query: sa.Select[int, Any, Any], after: Place | None, limit: int, *, descending: bool = False
    ) -> list[Listed]:
        key, table_id, _ = query.selected_columns
        if after:
            place, last = sa.tuple_(key, table_id), place_literal(after)
            query = query.where(place < last if descending else place > last)
        query = query.order_by(key.desc(), table_id.desc()) if descending else query.order_by(key, table_id)
        with self._sql.reading() as db:
            return [Listed((row[0], row[1]), read_summary(row[2])) for row in db.execute(query.limit(limit))]


def place_literal(place: Place) -> sa.Tuple:
    return sa.tuple_(sa.literal(place[0], sa.BigInteger), sa.literal(place[1]))


def _of_player(player: str, key: sa.Column[int]) -> sa.Select[int, Any, Any]:
    joined = members.join(listings, members.c.table_id == listings.c.table_id)
    return sa.select(key, members.c.table_id, listings.c.summary).select_from(joined).where(members.c.player == player)


def _listing(table: Table) -> dict[str, object]:
    return {
        "table_id": table.id,
        "game": table.game.id,
        "rules": rules_key(table.game.id, table.game.version),
        "status": table.status,
        "visibility": table.opened.visibility,
        "opened_at": millis(table.opened.at),
        "summary": msgspec.json.encode(summary(table)),
    }


def _members(table: Table, position: int) -> Iterator[dict[str, object]]:
    for player in table.members:
        seat = table.seat_of(player)
        decision, playing = table.decision_of(seat), seat is not None and table.plays(seat)
        yield {
            "table_id": table.id,
            "player": player,
            "role": _role(table, player),
            "tournament": table.opened.tournament,
            "status": table.status,
            "opened_at": millis(table.opened.at),
            "deadline": decision.deadline if decision else None,
            "changed": position,
            "game": table.game.id,
            "at": table.at,
            "away_until": table.seats[seat].away_until if seat is not None and playing else None,
            "vacation_left": table.vacation_left(seat) if seat is not None and playing else None,
        }


def _role(table: Table, player: str) -> str:
    if table.seat_of(player) is not None:
        return "seated"
    if table.opened.tournament:
        return "paired"
    if player != table.opened.creator:
        return "invited"
    return "host_of_bots" if all(seat.level for seat in table.seats) else "host"
