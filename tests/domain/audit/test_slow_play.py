"""Plans, time off and assigned seats in a record, and forgeries of them by an operator who reseals it."""

import json
from functools import cache

import msgspec
import pytest
from jsonschema import Draft202012Validator

from domain.audit import audit
from domain.audit.schema import record_schema
from domain.canonical import DAY, stamp
from domain.table.clocks import DEFAULT_CLOCK
from domain.table.entries import Assigned, BotSeat, Declined, Joined, KeptSeat, Vacation
from tests.domain.audit.forger import changed, ending_with, faults, first, store_unchecked
from tests.domain.audit.games import SeededTables, play, started
from tests.domain.audit.signed_games import ANN, SigningDriver, signed_start, waiting_table
from tests.support.kits import every_game
from tests.support.signing import head_of

DECK = [{"type": "play", "card": rank + suit} for suit in "CDHS" for rank in "23456789TJQKA"]


def set_plan(driver, steps, forced=False, signing=True):
    signed = ANN.sign(head_of(driver.table), 0, type="plan", steps=steps, forced=forced) if signing else None
    driver.tables.set_plan(driver.id, "ann", steps, forced, None, signed)


@cache
def _saved(signing):
    driver = play(signed_start(["ann", "bot", "bot", "bot"]), 4)
    set_plan(driver, [DECK] * 3, forced=True, signing=signing)
    return json.dumps(play(driver).record())


def planned_record(signing=True):
    return json.loads(_saved(signing))


@every_game
def test_a_plan_of_any_game_verifies_and_fits_the_schema(game):
    driver = signed_start(["ann", *["bot"] * (game.seat_counts[0] - 1)], game)
    driver.play_until(lambda table: table.decision_of(0))
    set_plan(driver, [[json.loads(msgspec.json.encode(driver.choose(driver.table, 0)))]], forced=True)
    record = play(driver).record()
    report = audit(record, mine=[ANN.public])
    assert report.ok
    assert report.proof.seats[0].basis == "your_signatures"
    assert report.proof.seats[0].planned == sum(entry.get("by") == "plan" for entry in record["entries"]) > 0
    assert report.bots.unchecked == 0
    assert Draft202012Validator(record_schema()).is_valid(record)


def test_a_plan_that_your_key_did_not_sign_is_not_yours():
    record = planned_record(signing=False)
    assert faults(record) == {}
    assert faults(record, mine=[ANN.public]) == {"signatures": first(record, by="plan")["n"]}


@pytest.mark.parametrize(
    "forge",
    [
        lambda plan: {"steps": [DECK] * 4},
        lambda plan: {"forced": False},
        lambda plan: {"seen": plan["seen"] - 1},
    ],
)
def test_a_plan_that_was_changed_after_signing_is_caught(forge):
    record = planned_record()
    move = first(record, by="plan")
    assert faults(changed(record, move["n"], plan=move["plan"] | forge(move["plan"])))["signatures"] == move["n"]


@pytest.mark.parametrize(
    "forge",
    [
        lambda move: {"step": 0},
        lambda move: {"step": 2},
        lambda move: {"step": -1},
        lambda move: {"by": "player"},
        lambda move: {"plan": move["plan"] | {"seen": move["n"] - 1}},
        lambda move: {"plan": move["plan"] | {"seen": move["n"]}},
        lambda move: {"plan": move["plan"] | {"steps": [DECK]}},
        lambda move: {"plan": move["plan"] | {"steps": [DECK, [7]]}},
    ],
)
def test_a_step_answers_only_its_own_move(forge):
    record = planned_record(signing=False)
    move = first(record, by="plan", step=1)
    assert faults(changed(record, move["n"], **forge(move)))["moves"] == move["n"]


def test_a_move_of_the_players_choosing_cannot_be_passed_off_as_a_plans():
    record = planned_record(signing=False)
    plan = first(record, by="plan")["plan"]
    chosen = next(entry for entry in reversed(record["entries"]) if entry.get("by") == "player")
    other = [action for action in DECK if action != chosen["action"]]
    skipped = {"steps": [[*other, chosen["action"]]], "forced": False, "seen": chosen["n"] - 1}
    del chosen["signed"]
    for forged in ({}, {"plan": plan}, {"plan": skipped, "step": 0}):
        copy = json.loads(json.dumps(record))
        assert faults(changed(copy, chosen["n"], by="plan", **forged))["moves"] == chosen["n"]


@pytest.mark.parametrize(("seat", "days"), [(0, 10.001), (0, -1), (1, 1), (9, 1)])
def test_time_off_that_a_seat_did_not_have_is_caught(seat, days):
    driver = SeededTables().start(["ann", "bot", "bot", "bot"], clock=DEFAULT_CLOCK, start_score=1)
    driver.tables.set_vacation(driver.id, "ann", driver.app.clock() + 4 * DAY)
    driver.app.clock.moment += 4 * DAY
    n, record = driver.table.n, play(play(driver, 1)).record()
    assert faults(record) == {}
    assert [(event.kind, event.n) for event in audit(record).interventions] == [("vacation", n)]
    forged = {"type": "vacation", "seat": seat, "until": stamp(driver.app.clock() + round(days * DAY))}
    assert faults(ending_with(record, n + 1, forged))["clocks"] == n + 2


def test_a_timeout_during_time_off_is_caught():
    driver = SeededTables().start(["ann", "bot", "bot", "bot"], clock=DEFAULT_CLOCK, start_score=1)
    driver.tables.set_vacation(driver.id, "ann", driver.app.clock() + 4 * DAY)
    driver.time_out(0)
    record = play(driver).record()
    away = first(record, type="vacation")
    forged = changed(record, away["n"], until=stamp(driver.table.started_at + 4 * DAY + 1))
    assert faults(forged)["clocks"] == first(record, by="timeout")["n"]


@every_game
def test_no_time_off_is_allowed_where_the_clock_has_none(game):
    driver = started(game)
    n = store_unchecked(driver, Vacation, 0, stamp(driver.app.clock() + 1))
    assert faults(play(driver).record()) == {"clocks": n}


def test_a_bot_that_is_seated_after_the_last_join_leaves_the_deal_without_a_witness():
    driver = waiting_table(["ann", "bot", "bot", "open"])
    driver.join("ann", 0)
    driver.tables.assign(driver.id, 3, BotSeat("basic"))
    report = audit(play(driver).record(), mine=[ANN.public])
    assert (report.ok, report.deal.witness, report.proof.deal.proven) == (True, None, False)


@pytest.mark.parametrize("forged", [(Joined, 1, "cy", ""), (Declined, 2), (Assigned, 1, KeptSeat("ann"))])
def test_seating_that_the_rules_refuse_is_caught(forged):
    driver = waiting_table(["ann", "bo", "open", "bot"])
    driver.tables.leave(driver.id, "bo")
    n = store_unchecked(driver, *forged)
    driver.tables.cancel(driver.id, "host")
    assert faults(driver.record()) == {"chain": n}


JUNK = [
    None,
    True,
    -1,
    2**53 - 1,
    1.5,
    "",
    "9999-12-31T23:59:59.999Z",
    [],
    [[]],
    [[None]],
    [[{"type": []}]],
    {"kind": 1},
]


def with_junk(entry, fields):
    """Yields the entry's fields with each value that no server would store, and with junk for a field inside them."""
    for field in fields:
        yield from ({field: junk} for junk in JUNK)
        for inner in entry[field] if isinstance(entry[field], dict) else ():
            others = (junk for junk in JUNK if junk != entry[field][inner])
            yield from ({field: entry[field] | {inner: junk}} for junk in others)


def test_junk_in_a_plan_time_off_or_a_change_of_seats_is_a_fault_of_that_entry():
    app = SeededTables()
    driver = SigningDriver(app, app.open(["ann", "bo", "bot", "bot"], "hearts", DEFAULT_CLOCK, start_score=1).id)
    driver.tables.leave(driver.id, "bo")
    driver.tables.assign(driver.id, 1, BotSeat("basic"))
    driver.join("ann", 0)
    driver.tables.set_vacation(driver.id, "ann", driver.app.clock() + DAY)
    set_plan(driver, [[json.loads(msgspec.json.encode(driver.choose(driver.table, 0)))]])
    record = play(driver).record()
    assert faults(record, mine=[ANN.public]) == {}
    for entry, fields in (
        (first(record, type="declined"), ["seat"]),
        (first(record, type="assigned"), ["seat", "to"]),
        (first(record, type="vacation"), ["seat", "until"]),
        (first(record, by="plan"), ["plan", "step"]),
    ):
        for junk in with_junk(entry, fields):
            forged = changed(json.loads(json.dumps(record)), entry["n"], **junk)
            assert min(faults(forged, mine=[ANN.public]).values()) == entry["n"], junk
