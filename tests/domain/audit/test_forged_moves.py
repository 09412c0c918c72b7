"""Forgeries of the deal, the moves and the result, by an operator who rebuilds the chain and the seal."""

from random import Random

import msgspec
import pytest

from domain.audit import audit
from domain.games import GAMES
from domain.receipts import SigningKey
from domain.refusals import IllegalMove, Malformed
from domain.table.entries import Joined, Moved, Started
from kifu import Chance
from kifu.testing import Position
from tests.domain.audit.forger import changed, ending_with, faults, first, resealed, store_unchecked
from tests.domain.audit.games import PEOPLE, SeededTables, play, quiet_record, receipt_for, started
from tests.support.in_memory import KEY
from tests.support.kits import every_game, kit_of

HEARTS = GAMES["hearts"]
OTHER_KEY = SigningKey(bytes(32))


def an_illegal_action(table, seat):
    position, rng = Position(table.game, table.opened.options, table.state, table.chance), Random(0)
    while True:
        try:
            action = table.game.read_action(kit_of(table.game).any_action(position, seat, rng))
            position.decide(action, seat)
        except Malformed:
            continue
        except IllegalMove:
            return msgspec.json.decode(msgspec.json.encode(action))


def at_a_choice(game):
    """Plays a fixed game up to a decision with more than one legal action."""
    driver = play(started(game), 6)
    driver.play_until(lambda table: len(game.choices(table.state, table.decisions[0].seat).legal) > 1)
    return driver


def after_choosing(game, index):
    driver = at_a_choice(game)
    table, decision = driver.table, driver.table.decisions[0]
    action = msgspec.to_builtins(game.choices(table.state, decision.seat).legal[index])
    driver.tables.move(driver.id, table.seats[decision.seat].player, decision.id, action)
    return play(driver).record(), table.n + 1


@every_game
def test_a_stacked_deal_is_caught_though_the_game_is_played_out_from_it(game):
    seats = PEOPLE[: game.seat_counts[0]]
    driver = SeededTables().open(seats, game.id, **kit_of(game).OPTIONS)
    for seat, player in enumerate(seats):
        store_unchecked(driver, Joined, seat, player, "")
    n = store_unchecked(driver, Started, tuple(game.start(len(seats), driver.table.opened.options, Chance(bytes(32)))))
    assert faults(play(driver).record()) == {"moves": n}


def test_a_later_deal_that_is_stacked_is_caught_with_the_hand_stored_and_the_hand_expected():
    record = quiet_record(HEARTS)
    entry = next(e for e in record["entries"] if e["type"] == "moved" and e["facts"][-1]["type"] == "dealt")
    one, other = entry["facts"][-2:]
    one["cards"], other["cards"] = other["cards"], one["cards"]
    (fault,) = audit(resealed(record)).faults
    assert (fault.name, fault.n) == ("moves", entry["n"])
    assert [msgspec.json.decode(hand)["cards"] for hand in (fault.stored, fault.expected)] == [
        one["cards"],
        other["cards"],
    ]


@every_game
def test_another_seed_than_the_one_committed_to_is_caught(game):
    record = quiet_record(game) | {"server_seed": "ab" * 32}
    assert faults(resealed(record)) == {"commitment": 1, "moves": first(record, type="started")["n"]}


@every_game
def test_a_changed_players_seed_no_longer_gives_the_deal(game):
    record = quiet_record(game)
    assert faults(changed(record, 2, seed="chosen")) == {"moves": first(record, type="started")["n"]}


@every_game
def test_an_illegal_move_is_caught(game):
    driver = play(started(game), 6)
    n, action = driver.table.n + 1, an_illegal_action(driver.table, driver.turn)
    (fault,) = audit(changed(play(driver).record(), n, action=action)).faults
    assert (fault.name, fault.n, msgspec.json.decode(fault.stored)) == ("moves", n, action)
    assert any(code in fault.detail for code in game.codes)


@every_game
def test_a_move_out_of_turn_is_caught(game):
    record = quiet_record(game)
    move = record["entries"][14]
    forged = changed(record, 15, seat=(move["seat"] + 1) % game.seat_counts[0])
    assert faults(forged) == {"moves": 15}
    assert "out of turn" in audit(forged).faults[0].detail


@pytest.mark.parametrize("fields", [{"decision": 3}, {"seat": -1}, {"seat": 4}, {"facts": []}, {"action": None}])
def test_a_move_that_answers_no_open_decision_or_lacks_its_contents_is_caught(fields):
    assert faults(changed(quiet_record(HEARTS), 15, **fields)) == {"moves": 15}


@pytest.mark.parametrize("respell", [reversed, lambda cards: map(str.lower, cards)])
def test_an_action_that_is_not_in_its_stored_form_is_caught(respell):
    record = quiet_record(HEARTS)
    move = first(record, type="moved")
    move["action"]["cards"] = list(respell(move["action"]["cards"]))
    assert faults(resealed(record)) == {"moves": move["n"]}


@pytest.mark.parametrize("forge", [lambda facts: facts[1].update(to=None), lambda facts: facts.append(facts[0])])
def test_a_secret_told_to_everyone_or_an_added_fact_is_caught(forge):
    record = quiet_record(HEARTS)
    move = first(record, type="moved")
    forge(move["facts"])
    assert faults(resealed(record)) == {"moves": move["n"]}


@pytest.mark.parametrize("options", [{"start_score": 0}, {"start_score": 501}, {}, {"start_score": 40, "x": 1}, None])
def test_options_that_no_table_can_have_are_caught(options):
    assert faults(changed(quiet_record(HEARTS), 1, options=options)) == {"moves": 1}


@pytest.mark.parametrize("seats", [[], [1], [0, 2], [3], [9], [-4]])
def test_only_one_player_who_is_still_playing_can_resign(seats):
    driver = started(HEARTS, seats=["ann", "bo", "cy", "bot"])
    driver.resign(1)
    n = driver.resign(0).n
    assert faults(changed(play(driver).record(), n, seats=seats)) == {"moves": n}


@every_game
@pytest.mark.parametrize("field", ["ranks", "scores", "reason"])
def test_a_changed_result_is_caught(game, field):
    record = quiet_record(game)
    last = record["entries"][-1]
    last["result"][field] = {"ranks": [1] * 7, "scores": None, "reason": "forfeited"}[field]
    report = audit(resealed(record))
    assert [(check.name, check.n) for check in report.checks if not check.ok] == [("result", last["n"])]
    assert report.result is None


@every_game
def test_a_game_finished_early_is_caught(game):
    record = quiet_record(game)
    finished = {"type": "finished", "result": record["entries"][-1]["result"]}
    assert faults(ending_with(record, 12, finished)) == {"result": 13}


def test_a_move_after_a_resignation_should_have_ended_the_game_is_caught():
    driver = started(HEARTS, seats=["ann", "bot", "bot", "bot"])
    table, action = driver.table, driver.choose(driver.table, 1)
    move = Moved(1, table.n, action, "bot", tuple(HEARTS.decide(table.state, 1, action, table.chance)), n=5, at="")
    driver.resign(0)
    record = driver.record()
    finished = record["entries"][-1] | {"n": 6}
    forged = ending_with(record, 4, msgspec.json.decode(msgspec.json.encode(move)) | {"at": finished["at"]}, finished)
    assert faults(forged) == {"result": 5}


@every_game
def test_one_legal_move_swapped_for_another_passes_until_its_receipt_is_shown(game):
    (honest, n), (forged, _) = after_choosing(game, 0), after_choosing(game, 1)
    assert faults(forged) == faults(forged, [receipt_for(honest, n - 1)]) == {}
    (fault,) = audit(forged, [receipt_for(honest, n + 1), receipt_for(honest, n)]).faults
    assert (fault.name, fault.n) == ("receipts", n)
    assert msgspec.json.decode(fault.expected)["action"] == honest["entries"][n - 1]["action"]


def test_any_later_receipt_shows_a_swapped_move_too():
    (honest, n), (forged, _) = after_choosing(HEARTS, 0), after_choosing(HEARTS, 1)
    view_receipt = msgspec.to_builtins(KEY.receipt(honest["table"], n + 5, honest["entries"][n + 4]["hash"]))
    assert faults(forged, [view_receipt]) == {"receipts": n + 5}


@pytest.mark.parametrize("change", [{"signature": "00" * 64}, {"table": "another"}, {"extra": 1}, {"move": None}])
def test_a_receipt_that_the_server_did_not_sign_as_it_stands_fails(change):
    record = quiet_record(HEARTS)
    assert faults(record, [receipt_for(record, 9) | change]) == {"receipts": 9}


def test_a_receipt_or_a_seal_by_another_key_fails():
    record = quiet_record(HEARTS)
    assert faults(record, [receipt_for(record, 9, OTHER_KEY)]) == {"receipts": 9}
    assert faults(resealed(record, OTHER_KEY)) == {"seal": len(record["entries"])}


def test_a_record_made_over_under_a_strangers_key_fails_once_a_key_is_named():
    record = quiet_record(HEARTS)
    record["entries"][0]["key"] = OTHER_KEY.public
    forged = resealed(record, OTHER_KEY)
    assert (faults(forged), faults(forged, keys=[KEY.public])) == ({}, {"seal": len(record["entries"])})


def test_a_check_that_a_fault_cut_short_does_not_read_as_passed():
    report = audit(changed(quiet_record(HEARTS), 15, facts=[]))
    assert [(c.name, c.completed) for c in report.checks if not c.ok] == [
        ("moves", True),
        ("clocks", False),
        ("result", False),
        ("bots", False),
    ]
