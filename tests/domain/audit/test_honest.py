import pytest

from domain.audit import audit
from domain.canonical import DAY, SECOND
from domain.games import GAMES
from domain.receipts import SigningKey
from domain.table.clocks import Clock
from tests.domain.audit.forger import faults, first, resealed
from tests.domain.audit.games import (
    BANK,
    MINUTE,
    PEOPLE,
    STRICT,
    SeededTables,
    eventful_record,
    play,
    quiet_record,
    receipt_for,
    started,
)
from tests.support.in_memory import KEY
from tests.support.kits import every_game, every_table

HEARTS = GAMES["hearts"]
CLOCKS = [MINUTE, STRICT, BANK, Clock("stand_in", bank=30, increment=0), Clock("forfeit", bank=90, increment=5)]


def with_disruptions(game, seats, seed):
    """Plays with random slow and late moves, late timeouts, outages and resignations, and sometimes a bot."""
    players = [*PEOPLE[: seats - 1], PEOPLE[seats - 1] if seed % 3 else "bot"]
    driver = started(game, CLOCKS[seed % len(CLOCKS)], seed, players)
    app, rng = driver.app, driver.app.rng
    while not driver.table.over:
        decision, roll = rng.choice(driver.table.decisions), rng.random()
        app.clock.advance(rng.choice([0, 0.001, 1, 1, 20, 70]))
        if roll < 0.05:
            app.down_for(rng.choice([16, 5000]))
        if decision.deadline and roll > (0.98 if driver.table.clock.on_timeout == "forfeit" else 0.8):
            driver.time_out(decision.seat)
        elif decision.deadline and 0.5 < roll < 0.51:
            driver.resign(decision.seat)
        else:
            driver.move(decision.seat)
    return driver.record()


@every_game
def test_a_game_played_out_passes_all_nine_checks_in_order(game):
    report = audit(quiet_record(game))
    assert [(check.name, check.ok, check.n) for check in report.checks] == [
        (name, True, None)
        for name in ("commitment", "chain", "seal", "receipts", "moves", "clocks", "result", "signatures", "bots")
    ]
    assert (report.ok, report.game, report.key, report.interventions) == (True, game.id, KEY.public, ())


@every_table
def test_games_full_of_disruptions_pass(game, seats):
    records = [with_disruptions(game, seats, seed) for seed in range(10)]
    assert [faults(record) for record in records] == [{}] * len(records)
    kinds = {entry.get("by", entry["type"]) for record in records for entry in record["entries"]}
    assert kinds >= {"timeout", "forfeited", "extended", "bot"}


@every_game
def test_a_game_that_a_resignation_ends_passes(game):
    driver = play(started(game, seats=["ann"] + ["bot"] * (game.seat_counts[0] - 1)), 3)
    driver.resign(0)
    assert audit(driver.record()).result.reason == "resigned"


@every_game
def test_a_table_of_bots_passes_and_has_no_seeds(game):
    report = audit(play(started(game, seats=["bot"] * game.seat_counts[0])).record())
    assert (report.ok, report.seeds) == (True, ())


def test_a_game_that_a_stand_in_finishes_passes_and_lists_its_moves():
    driver = started(HEARTS)
    driver.resign(2)
    record = play(driver).record()
    report, by_stand_in = audit(record), [e["n"] for e in record["entries"] if e.get("by") == "stand_in"]
    assert report.ok
    assert [(i.n, i.kind, i.seats) for i in report.interventions] == [(n, "stand_in", (2,)) for n in by_stand_in]


@pytest.mark.parametrize("reason", ["creator", "expired"])
def test_a_cancelled_table_passes(reason):
    app = SeededTables()
    driver = app.open(["ann", "bo", "open", "bot"])
    app.tables.join(driver.id, "ann")
    app.tables.leave(driver.id, "bo")
    app.clock.advance(14 * DAY / SECOND)
    app.tables.expire(driver.id) if reason == "expired" else app.tables.cancel(driver.id, "host")
    assert (faults(driver.record()), driver.entries[-1].reason) == ({}, reason)


def test_tables_opened_before_and_after_the_key_was_replaced_both_pass_with_their_receipts():
    app, new = SeededTables(), SigningKey(bytes(32))
    before = app.start(PEOPLE[:4], start_score=1)
    app.key = new
    after = app.start(PEOPLE[:4], start_score=1)
    for record, key in ((play(before).record(), KEY), (resealed(play(after).record(), new), new)):
        assert faults(record, [receipt_for(record, 9, key)], [KEY.public, new.public]) == {}


@every_game
def test_every_receipt_of_a_game_matches_its_record(game):
    record = eventful_record(game)
    assert faults(record, [receipt_for(record, entry["n"]) for entry in record["entries"]]) == {}


def test_the_report_gives_the_seeds_that_count_in_the_order_given():
    app = SeededTables()
    driver = app.open(["open"] * 4, start_score=1)
    for player, seat, seed in [("cy", 2, "gone"), ("di", 3, "ナイル"), ("ann", 0, "")]:
        app.tables.join(driver.id, player, seat, seed)
    app.tables.leave(driver.id, "cy")
    app.tables.join(driver.id, "ed", 2, "")
    app.tables.join(driver.id, "bo", 1, '"\\\u200d\xa0😀')
    report = audit(play(driver).record())
    assert report.ok
    assert [(s.n, s.seat, s.player, s.seed) for s in report.seeds] == [
        (3, 3, "di", "ナイル"),
        (7, 1, "bo", '"\\\u200d\xa0😀'),
    ]


def test_the_report_lists_each_timeout_with_its_deadline_and_each_extension_with_its_outage():
    record = eventful_record(HEARTS)
    timeout, extended = first(record, by="timeout"), first(record, type="extended")
    assert [(i.n, i.kind, i.deadline, i.down) for i in audit(record).interventions] == [
        (timeout["n"], "timeout", timeout["at"], None),
        (extended["n"], "extension", None, (extended["from"], extended["to"])),
    ]
