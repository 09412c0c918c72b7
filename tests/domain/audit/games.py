"""Honest games that come out the same on every run, server seed included."""

import uuid
from functools import cache

import msgspec

from domain.games import GAMES
from domain.receipts import Join, Move
from domain.store.events import TableEvent
from domain.table import seating
from domain.table.clocks import DEFAULT_CLOCK, Clock
from tests.support.in_memory import KEY, InMemoryTables, TableDriver, assignment
from tests.support.kits import kit_of

PEOPLE = ["ann", "bo", "cy", "di", "ed", "flo"]
MINUTE = Clock("stand_in", per_move=60)
STRICT = Clock("forfeit", per_move=60)
BANK = Clock("stand_in", bank=100, increment=10)


class SeededTables(InMemoryTables):
    key = KEY

    def open(self, seats, game="hearts", clock=DEFAULT_CLOCK, **options):
        rules, table_id = GAMES[game], str(uuid.UUID(int=self.rng.getrandbits(128), version=4))
        terms = seating.Terms(rules, rules.read_options(options, len(seats)), tuple(map(assignment, seats)), clock)
        seed = self.rng.randbytes(32)
        opened, *others = seating.open_table(table_id, "host", terms, seed, self.key.public, self.clock()).entries
        events = [TableEvent(table_id, entry.n, rules, entry) for entry in others]
        self.tables.events.put([TableEvent(table_id, 1, rules, opened, seed), *events])
        return TableDriver(self, table_id)


def started(game, clock=MINUTE, seed=0, seats=None):
    """Starts a game with people in as few seats as it needs, unless `seats` is given."""
    seats = seats or PEOPLE[: game.seat_counts[0]]
    return SeededTables(seed).start(seats, game.id, clock, **kit_of(game).OPTIONS)


def play(driver, moves=10**9):
    """Plays random moves, a second apart."""
    for _ in range(moves):
        if driver.table.over:
            break
        driver.app.clock.advance(1)
        driver.move()
    return driver


def eventful(game, seed=0):
    """Plays a whole game that has a timeout and an outage."""
    driver = play(started(game, seed=seed), 4)
    driver.time_out()
    driver.app.down_for(600)
    return play(driver)


@cache
def _saved(story, game):
    return msgspec.json.encode(story(game).record())


def _quiet(game):
    return play(started(game))


def quiet_record(game):
    """Returns a fresh copy of the record of a game in which people made every move."""
    return msgspec.json.decode(_saved(_quiet, game))


def eventful_record(game):
    return msgspec.json.decode(_saved(eventful, game))


def receipt_for(record, n, key=KEY):
    """Returns the server's receipt for entry `n`, as a client saves it."""
    entry = record["entries"][n - 1]
    move = Move(entry["seat"], entry["decision"], entry["action"]) if entry.get("by") == "player" else None
    join = Join(entry["seat"], entry["seed"]) if entry["type"] == "joined" else None
    return msgspec.json.decode(
        msgspec.json.encode(key.receipt(record["table"], n, entry["hash"], move, entry["at"], join))
    )


def view_receipt(record, n):
    """Returns the receipt of the view after entry `n`."""
    entry = record["entries"][n - 1]
    return msgspec.to_builtins(KEY.receipt(record["table"], n, entry["hash"], at=entry["at"]))
