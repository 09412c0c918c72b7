"""Measures the CPU time to read and verify a record file, and whether a long game costs more for each entry."""

import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from domain.audit import audit
from domain.canonical import SECOND, millis
from domain.games import GAMES
from domain.receipts import SigningKey
from domain.table import play, seating
from domain.table.clocks import Outage, Uptime
from domain.table.entries import OpenSeat
from kifu import AnyGame
from kifu.values import type_name
from projections.views.record import record
from service.cli.terminal.files import read_json

TARGET = 10_000
LINEAR_WITHIN = 1.25
RUNS = 15


class TableDriver(Struct, frozen=True):
    """Plays random moves, of the `only` kinds where there are any, with an outage before some share of them."""

    label: str
    game: AnyGame
    options: Mapping[str, int] = {}
    only: tuple[str, ...] = ()
    outages: float = 0


def usual_and_long() -> Iterator[tuple[TableDriver, TableDriver]]:
    hearts, outlaws = GAMES["hearts"], GAMES["outlaws"]
    # The highest starting score gives six or seven times the entries of a usual game. Outages make up the rest.
    yield TableDriver("to 100", hearts), TableDriver("to 500, with outages", hearts, {"start_score": 500}, outages=0.9)
    yield (
        TableDriver("to 50", hearts, {"start_score": 50}),
        TableDriver("to 500", hearts, {"start_score": 500}),
    )
    careful = ("swap", "feint", "look", "scout")
    yield (
        TableDriver("100 careful turns", outlaws, {"max_turns": 100}, careful),
        TableDriver("1,000 careful turns", outlaws, {"max_turns": 1000}, careful),
    )


def record_file(driver: TableDriver) -> bytes:
    rng, game = Random(0), driver.game
    key, seats = SigningKey(rng.randbytes(32)), game.seat_counts[-1]
    terms = seating.Terms(game, game.read_options(dict(driver.options), seats), (OpenSeat(),) * seats)
    draft = seating.open_table("table", "host", terms, rng.randbytes(32), key.public, millis("2027-01-05T10:00:00Z"))
    for seat in range(seats):
        seating.join(draft, f"player {seat}", seed=rng.randbytes(16).hex())
    while not draft.table.over:
        draft.now += 30 * SECOND
        if rng.random() < driver.outages:
            play.give_back_outages(draft, Uptime(draft.now, (Outage(draft.now - 20 * SECOND, draft.now),)))
        decision = draft.table.decisions[0]
        legal = game.choices(draft.table.state, decision.seat).legal
        wanted = [action for action in legal if type_name(type(action)) in driver.only]
        play.move(draft, decision.seat, decision.id, rng.choice(wanted or legal))
    table = draft.table
    return msgspec.json.encode(record(table, draft.entries, {}, key.receipt(table.id, table.n, table.hash)))


def measure(driver: TableDriver, folder: Path) -> tuple[int, float]:
    """Returns the number of entries, and their median rate of verification from the file's bytes to the report."""
    path = folder / "record.json"
    path.write_bytes(record_file(driver))
    seconds = []
    for _ in range(RUNS):
        began = time.process_time()
        report = audit(read_json(str(path)))
        seconds.append(time.process_time() - began)
        if not report.ok:
            raise SystemExit(f"An honest record failed: {report.faults}")
    rate = report.entries / sorted(seconds)[RUNS // 2]
    verdict = "" if rate >= TARGET else f"  below the target of {TARGET:,}"
    print(f"{driver.game.title:<10}{driver.label:<24}{report.entries:>7,} entries{rate:>9,.0f} a second{verdict}")
    return report.entries, rate


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES.values():
            measure(TableDriver(f"{game.seat_counts[-1]} seats", game), Path(folder))
        for pair in usual_and_long():
            print()
            (few, fast), (many, slow) = (measure(driver, Path(folder)) for driver in pair)
            verdict = "linear" if fast / slow <= LINEAR_WITHIN else "worse than linear"
            print(f"{many / few:.1f} times the entries, at {fast / slow:.2f} times the cost of each: {verdict}")


if __name__ == "__main__":
    main()
