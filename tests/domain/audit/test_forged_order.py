"""Forgeries of the log's shape and of the seating, by an operator who rebuilds the chain and the seal."""

import pytest

from domain.games import GAMES
from tests.domain.audit.forger import changed, ending_with, faults, first, later, resealed
from tests.domain.audit.games import SeededTables, quiet_record, receipt_for
from tests.support.kits import every_game

HEARTS = GAMES["hearts"]
CANCELLED = {"type": "cancelled", "reason": "creator"}


def joined(seat, player):
    return {"type": "joined", "seat": seat, "player": player, "seed": ""}


def waiting_table():
    app = SeededTables()
    driver = app.open(["ann", "open", "open", "bot"])
    app.tables.cancel(driver.id, "host")
    return driver.record()


@every_game
def test_a_cut_record_is_caught(game):
    assert faults(ending_with(quiet_record(game), 12)) == {"chain": 12}


@every_game
def test_a_record_cut_just_before_its_result_is_caught(game):
    record = quiet_record(game)
    n = len(record["entries"]) - 1
    assert faults(ending_with(record, n)) == {"chain": n}


@every_game
@pytest.mark.parametrize("after_the_deal", [-1, 0, 5])
def test_a_table_cancelled_once_it_was_full_is_caught(game, after_the_deal):
    record = quiet_record(game)
    n = first(record, type="started")["n"] + after_the_deal
    assert faults(ending_with(record, n, CANCELLED)) == {"chain": n + 1}


@every_game
def test_a_game_passed_off_as_never_started_is_caught_by_any_receipt_from_it(game):
    record = quiet_record(game)
    receipt, forged = receipt_for(record, 12), ending_with(record, 2, CANCELLED)
    assert (faults(forged), faults(forged, [receipt])) == ({}, {"receipts": 12})


def test_an_entry_taken_from_the_middle_is_caught():
    record = quiet_record(HEARTS)
    del record["entries"][19]
    assert faults(resealed(record)) == {"chain": 20}


def test_an_entry_after_the_end_is_caught():
    record = quiet_record(HEARTS)
    n = len(record["entries"])
    assert faults(ending_with(record, n, {"type": "resigned", "seats": [0]})) == {"chain": n + 1}


@pytest.mark.parametrize("entry", [joined(0, "eve"), {"type": "left", "seat": 0}, {"type": "started", "facts": []}])
def test_seats_cannot_change_hands_nor_the_game_start_again_once_it_has_started(entry):
    assert faults(ending_with(quiet_record(HEARTS), 12, entry)) == {"chain": 13}


@pytest.mark.parametrize("respell", [lambda at: later(at, -2), lambda at: at[:-5] + "Z", lambda at: at[:-1], str.lower])
def test_a_time_that_goes_backwards_or_is_written_another_way_is_caught(respell):
    record = quiet_record(HEARTS)
    assert faults(changed(record, 20, at=respell(record["entries"][19]["at"]))) == {"chain": 20}


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param([joined(0, "eve")], id="a seat kept for another"),
        pytest.param([joined(3, "eve")], id="a bot's seat"),
        pytest.param([joined(-2, "eve")], id="no such seat"),
        pytest.param([joined(1, "")], id="nobody"),
        pytest.param([joined(1, "ann")], id="another seat than the one kept"),
        pytest.param([joined(1, "bo"), joined(1, "eve")], id="a taken seat"),
        pytest.param([joined(1, "bo"), joined(2, "bo")], id="two seats"),
        pytest.param([{"type": "left", "seat": 3}], id="a bot leaves"),
        pytest.param([{"type": "left", "seat": 1}], id="nobody leaves"),
        pytest.param([joined(0, "ann"), {"type": "started", "facts": []}], id="a start with empty seats"),
        pytest.param([{"type": "resigned", "seats": [0]}], id="a resignation before the start"),
    ],
)
def test_seating_that_the_rules_forbid_is_caught(entries):
    assert faults(ending_with(waiting_table(), 1, *entries, CANCELLED)) == {"chain": 1 + len(entries)}


@pytest.mark.parametrize("seats", [[{"kind": "open"}] * 5, [], [{"kind": "kept", "player": "ann"}] * 4])
def test_seats_that_no_table_can_have_are_caught(seats):
    assert faults(changed(waiting_table(), 1, seats=seats)) == {"chain": 1}


def test_a_record_under_another_tables_id_is_caught():
    record = quiet_record(HEARTS)
    assert faults(resealed(record | {"table": "another"})) == {"chain": 1, "seal": len(record["entries"])}
