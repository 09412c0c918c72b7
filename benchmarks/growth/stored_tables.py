"""Measures a move, the inbox, the lobby and a sweep with ten times as many tables stored."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from statistics import median

import sqlalchemy as sa

from benchmarks.measuring.client import Client, connected
from benchmarks.measuring.drafts import played_on
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.report import Figure, progress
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
        installations = [stack.enter_context(new_installation()) for _ in sizes]
        playing = [_fill(installation, size) for installation, size in zip(installations, sizes, strict=True)]
        for installation in installations:
            with installation.service.database.reading() as db:
                yield Figure("tables stored", db.execute(sa.select(sa.func.count()).select_from(listings)).scalar_one())
            yield Figure("entries stored", installation.service.read_models.follower.log_end())
        servers = [stack.enter_context(installation.serving()) for installation in installations]
        clients = [stack.enter_context(connected(*both)) for both in zip(installations, servers, strict=True)]
        rounds = [list(map(_costs, installations, clients, playing)) for _ in progress(range(samples), "Measuring")]
    for what in rounds[0][0]:
        few, many = (median(costs[what] for costs in of_one_size) for of_one_size in zip(*rounds, strict=True))
        yield Figure(f"{what}, {sizes[0]:,} tables", few, " ms")
        yield Figure(f"{what}, {sizes[1]:,} tables", many, " ms")
        yield Figure(f"{what}, ratio", many / few, "×", at_most=AT_MOST)


def _fill(installation: Installation, size: int) -> list[str]:
    """Stores tables, and returns the ids of those that are playing."""
    players, now = installation.sign_up(max(10, size // _TABLES_A_PLAYER)), installation.service.now()
    opened = (now - DAY + DAY * number // size for number in progress(range(size), f"Storing {size:,} tables"))
    return [
        table.id
        for table in installation.store(_table(installation, players, at) for at in opened)
        if table.status == "playing"
    ]


def _table(installation: Installation, players: Sequence[str], at: int) -> Draft:
    rng = installation.rng
    game, lot = rng.choice([*GAMES.values()]), rng.random()
    seats = game.seat_counts[0]
    visibility: Visibility = "public" if rng.random() < _PUBLIC else "unlisted"
    terms = Terms(game, game.read_options({}, seats), (OpenSeat(),) * seats, visibility=visibility)
    if lot < _WAITING:
        return installation.seated(terms, [rng.choice(players)], at)
    draft = installation.seated(terms, rng.sample(players, seats), at)
    played_on(draft, 1000 if lot > 1 - _PLAYED_OUT else rng.randrange(3), rng)
    for seat in range(seats):
        if lot >= _WAITING + _PLAYING and not draft.table.over:
            play.resign(draft, seat)
    return draft


def _costs(installation: Installation, client: Client, playing: list[str]) -> dict[str, float]:
    """Times each operation at random playing tables, so that uncached parts of the log and indexes are read too."""
    service = installation.service
    table = service.tables.get(installation.rng.choice(playing))
    player = str(table.seats[table.decisions[0].seat].player)
    costs = {"the inbox": client.get(_INBOX, player), "the lobby": client.get(_LOBBY, player)}
    costs["a move"], table = client.move_at(table)
    costs["the inbox just after a move"] = client.get(_INBOX, player)
    if table.over:
        playing.remove(table.id)
    began = time.perf_counter()
    Sweep(service.background.followers, service.background.tasks, send=lambda name, arguments: None)()
    return costs | {"a sweep": 1000 * (time.perf_counter() - began)}
