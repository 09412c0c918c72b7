"""What a move, the inbox, the lobby and a sweep cost with ten times as many tables stored."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from statistics import median

import sqlalchemy as sa

from benchmarks.measuring.client import Client, connected
from benchmarks.measuring.drafts import played_on
from benchmarks.measuring.report import Figure, progress
from benchmarks.measuring.venue import Venue, new_venue
from domain.canonical import DAY
from domain.games import GAMES
from domain.table import play
from domain.table.draft import Draft
from domain.table.entries import OpenSeat, Visibility
from domain.table.seating import Terms
from projections.read_models.listings import listings
from workers.sweep import Sweep

AT_MOST = 1.5
_INBOX, _LOBBY = "/v1/me/tables?turn=mine", "/v1/tables?status=waiting"
_TABLES_A_PLAYER = 10
_WAITING, _PLAYING, _PUBLIC = 0.1, 0.3, 0.5
_PLAYED_OUT = 0.001


def measure(usual: int, samples: int) -> Iterator[Figure]:
    sizes = (usual, 10 * usual)
    with ExitStack() as stack:
        venues = [stack.enter_context(new_venue()) for _ in sizes]
        playing = [_fill(venue, size) for venue, size in zip(venues, sizes, strict=True)]
        for venue in venues:
            with venue.service.database.reading() as db:
                yield Figure("tables stored", db.execute(sa.select(sa.func.count()).select_from(listings)).scalar_one())
            yield Figure("entries stored", venue.service.read_models.log_end())
        servers = [stack.enter_context(venue.serving()) for venue in venues]
        clients = [stack.enter_context(connected(*both)) for both in zip(venues, servers, strict=True)]
        rounds = [list(map(_costs, venues, clients, playing)) for _ in progress(range(samples), "Measuring")]
    for what in rounds[0][0]:
        few, many = (median(costs[what] for costs in of_one_size) for of_one_size in zip(*rounds, strict=True))
        yield Figure(f"{what}, {sizes[0]:,} tables", few, " ms")
        yield Figure(f"{what}, {sizes[1]:,} tables", many, " ms")
        yield Figure(f"{what}, ratio", many / few, "×", at_most=AT_MOST)


def _fill(venue: Venue, size: int) -> list[str]:
    """The ids of the tables that are playing."""
    players, now = venue.sign_up(max(10, size // _TABLES_A_PLAYER)), venue.service.now()
    opened = (now - DAY + DAY * number // size for number in progress(range(size), f"Storing {size:,} tables"))
    return [table.id for table in venue.store(_table(venue, players, at) for at in opened) if table.status == "playing"]


def _table(venue: Venue, players: Sequence[str], at: int) -> Draft:
    dice = venue.dice
    game, lot = dice.choice([*GAMES.values()]), dice.random()
    seats = game.seat_counts[0]
    visibility: Visibility = "public" if dice.random() < _PUBLIC else "unlisted"
    terms = Terms(game, game.read_options({}, seats), (OpenSeat(),) * seats, visibility=visibility)
    if lot < _WAITING:
        return venue.seated(terms, [dice.choice(players)], at)
    draft = venue.seated(terms, dice.sample(players, seats), at)
    played_on(draft, 1000 if lot > 1 - _PLAYED_OUT else dice.randrange(3), dice)
    for seat in range(seats):
        if lot >= _WAITING + _PLAYING and not draft.table.over:
            play.resign(draft, seat)
    return draft


def _costs(venue: Venue, client: Client, playing: list[str]) -> dict[str, float]:
    """At any playing table, so that the log and the indexes are met all over and not only where they are cached."""
    service = venue.service
    table = service.tables.get(venue.dice.choice(playing))
    player = str(table.seats[table.decisions[0].seat].player)
    costs = {"the inbox": client.get(_INBOX, player), "the lobby": client.get(_LOBBY, player)}
    costs["a move"], table = client.move_at(table)
    costs["the inbox just after a move"] = client.get(_INBOX, player)
    if table.over:
        playing.remove(table.id)
    began = time.perf_counter()
    Sweep(service.followers, service.tasks, send=lambda name, arguments: None)()
    return costs | {"a sweep": 1000 * (time.perf_counter() - began)}
