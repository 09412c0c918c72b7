"""The application on the library's in-memory log, with a clock and an uptime that a test sets."""

import uuid
from random import Random

import msgspec
from eventsourcing.popo import POPOApplicationRecorder

from domain.canonical import stamp
from domain.games import GAMES
from domain.receipts import SigningKey
from domain.store.application import Tables
from domain.table.clocks import DEFAULT_CLOCK, Outage, Uptime
from domain.table.entries import BotSeat, KeptSeat, OpenSeat
from domain.table.play import BotMove
from domain.table.seating import Terms
from projections.views.record import record
from tests.support.clock import TestClock

KEY = SigningKey(bytes(range(32)))


def assignment(seat):
    """Returns the assignment for `open`, `bot`, `bot:LEVEL`, or a player's id."""
    if seat.startswith("bot:"):
        return BotSeat(seat.removeprefix("bot:"))
    return {"open": OpenSeat(), "bot": BotSeat("basic")}.get(seat) or KeptSeat(seat)


class InMemoryPlans:
    def __init__(self):
        self._plans = {}

    def read(self, table):
        return dict(self._plans.get(table.id, {}))

    at = read

    def put(self, table, seat, plan):
        self._plans[table.id] = {number: kept for number, kept in (self.read(table) | {seat: plan}).items() if kept}


class InMemoryTables:
    def __init__(self, seed=0, recorder=None):
        self.clock, self.rng, self.outages = TestClock(), Random(seed), ()
        seeds = Random(f"server {seed}")
        self.tables = Tables(
            recorder or POPOApplicationRecorder(), self.clock, self.uptime, lambda: seeds.randbytes(32), InMemoryPlans()
        )

    def uptime(self):
        return Uptime(self.clock(), self.outages)

    def down_for(self, seconds):
        start = self.clock()
        self.clock.advance(seconds)
        self.outages += (Outage(start, self.clock()),)

    def open(self, seats, game="hearts", clock=DEFAULT_CLOCK, **options):
        rules = GAMES[game]
        terms = Terms(rules, rules.read_options(options, len(seats)), tuple(map(assignment, seats)), clock)
        return TableDriver(self, self.tables.open(str(uuid.uuid4()), "host", terms, KEY.public, sit=False).id)

    def start(self, seats, game="hearts", clock=DEFAULT_CLOCK, **options):
        driver = self.open(seats, game, clock, **options)
        for player in seats:
            if not isinstance(assignment(player), BotSeat):
                self.tables.join(driver.id, player, seed=f"{player}'s seed")
        return driver


class TableDriver:
    """Plays one table, with moves from a seeded generator."""

    def __init__(self, app, table_id):
        self.app, self.tables, self.id = app, app.tables, table_id

    @property
    def table(self):
        return self.tables.get(self.id)

    @property
    def entries(self):
        return self.tables.table_repository.entries(self.id)

    @property
    def turn(self):
        return self.table.decisions[0].seat

    def choose(self, table, seat, facts=None):
        return self.app.rng.choice(table.game.choices(table.state, seat).legal)

    def stand_in(self, table, seat, facts):
        return BotMove(self.choose(table, seat))

    def move(self, seat=None):
        """Answers a seat's decision as its player, or as its bot."""
        table, seat = self.table, self.turn if seat is None else seat
        decision, action = table.decision_of(seat).id, self.choose(table, seat)
        if not table.seats[seat].attended:
            return self.tables.move_for_bot(self.id, seat, decision, action)
        return self.tables.move(self.id, table.seats[seat].player, decision, msgspec.to_builtins(action))[0]

    def play_until(self, done):
        while not done(self.table):
            self.move()

    def play_out(self):
        self.play_until(lambda table: table.over)
        return self.table.result

    def resign(self, seat):
        return self.tables.resign(self.id, self.table.seats[seat].player)

    def enforce(self, seat):
        return self.tables.time_out(self.id, seat, self.table.decision_of(seat).id, self.stand_in)

    def time_out(self, seat=None):
        """Lets the seat's deadline pass, with the service up, and enforces it."""
        seat = self.turn if seat is None else seat
        self.app.clock.moment = max(self.app.clock(), self.table.decision_of(seat).deadline)
        return self.enforce(seat)

    def record(self):
        """Returns the record file as parsed JSON."""
        table = self.table
        names = {player: player.capitalize() for player in table.members}
        sealed = record(table, self.entries, names, KEY.receipt(table.id, table.n, table.hash, at=stamp(table.at)))
        return msgspec.json.decode(msgspec.json.encode(sealed))
