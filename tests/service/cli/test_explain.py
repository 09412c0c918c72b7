import json

import msgspec
import pytest

from domain.refusals import NotFound
from kifu import Viewer
from projections.views.explanation import explain
from projections.views.table import for_viewer, shared_view
from tests.domain.audit.forger import changed, first, later
from tests.domain.audit.games import PEOPLE, STRICT, eventful, eventful_record, play, quiet_record, started
from tests.service.cli.kit import HEARTS
from tests.support.kits import every_game

NAMES = {player: player.capitalize() for player in PEOPLE}


def explained(driver, n):
    return explain(driver.entries, driver.table.server_seed, n, NAMES)


@every_game
def test_a_move_is_explained_by_the_very_view_that_its_seat_had(game):
    driver = eventful(game)
    for move in [entry for entry in driver.entries if hasattr(entry, "by")][::7]:
        table = driver.tables.get(driver.id, move.n - 1)
        had = for_viewer(shared_view(table, NAMES, receipt=None), table, Viewer(move.seat))
        explanation = explained(driver, move.n)
        (seat,) = explanation.seats
        assert (explanation.by, explanation.action, seat.seat, seat.state) == (
            move.by,
            move.action,
            move.seat,
            had.state,
        )
        assert (seat.decision.id, seat.decision.deadline) == (move.decision, had.decision.deadline)
        assert seat.decision.opened_at == driver.entries[move.decision - 1].at
        assert set(seat.decision.alternatives) == set(had.decision.legal) - {move.action}


def test_a_forfeit_is_explained_for_each_seat_with_the_time_that_was_given_back():
    driver = play(started(HEARTS, STRICT), 1)
    driver.app.down_for(600)
    driver.tables.extend(driver.id)
    n, dealt_at = driver.time_out(1).n - 1, driver.entries[5].at
    assert [(seat.seat, seat.decision.deadline) for seat in explained(driver, n).seats] == [
        (seat, later(dealt_at, 660)) for seat in (1, 2, 3)
    ]


@pytest.mark.parametrize("n", [0, -1, 7])
def test_an_entry_that_the_table_lacks_is_not_found(n):
    with pytest.raises(NotFound):
        explained(started(HEARTS), n)


@every_game
def test_a_file_gives_the_same_explanation_as_the_servers_own_entries(kifu, game):
    driver = eventful(game)
    record = driver.record()
    for n in (2, first(record, by="timeout")["n"], first(record, type="extended")["n"], driver.table.n):
        result = kifu("verify", record, "--explain", n, "--json")
        assert json.loads(result.stdout) == json.loads(msgspec.json.encode(explained(driver, n)))


@every_game
def test_every_kind_of_entry_is_explained_in_words(kifu, game):
    record = eventful_record(game)
    for n in {(entry["type"], entry.get("by")): entry["n"] for entry in record["entries"]}.values():
        result = kifu("verify", record, "--explain", n)
        assert (result.exit_code, f"Entry {n}, 2027-01-05" in result.stdout) == (0, True)


def test_a_timeout_is_explained_with_its_mover_its_deadline_and_only_that_seats_cards(kifu):
    record = eventful_record(HEARTS)
    words = kifu("verify", record, "--explain", first(record, by="timeout")["n"]).stdout
    assert "Made by: a bot, on the ground that the player's time had run out" in words
    assert "Decision opened: 2027-01-05 10:00:04 UTC" in words
    assert "Due:             2027-01-05 10:01:04 UTC" in words
    assert "this was the only legal move" in words
    assert words.count("(13 cards)") == 3


def test_an_illegal_move_is_explained_with_what_was_legal_but_nothing_after_it_is(kifu):
    forged = changed(quiet_record(HEARTS), 11, action={"type": "play", "card": "AS"})
    at_fault, beyond = (kifu("verify", forged, "--explain", n) for n in (11, 12))
    assert (at_fault.exit_code, beyond.exit_code) == (1, 1)
    assert "could have played:\n    play 2C\n" in at_fault.stdout
    assert "Entry 12 cannot be explained" in beyond.stdout


@pytest.mark.parametrize("n", [0, 9999])
def test_explaining_an_entry_that_the_record_lacks_says_which_it_has(kifu, n):
    result = kifu("verify", quiet_record(HEARTS), "--explain", n)
    assert (result.exit_code, "has entries 1 to" in result.stderr) == (2, True)
