"""Every change to a record fails the audit, which returns a report or raises `NoRecord` and nothing else."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
import rfc8785

from domain.audit import NoRecord, audit, audit_stored
from domain.games import GAMES
from tests.domain.audit.forger import changed, faults, first, resealed
from tests.domain.audit.games import eventful_record, play, quiet_record, started
from tests.domain.audit.tampering import NONSENSE, places, tamper
from tests.support.kits import every_game

HEARTS = GAMES["hearts"]


def short_record(game):
    """Returns a short record with every kind of entry that a played game can have, except a forfeit."""
    driver = play(started(game), 10)
    driver.time_out()
    driver.app.down_for(600)
    play(driver, 10)
    for seat in range(len(driver.table.seats) - 1):
        driver.resign(seat)
    return msgspec.json.encode(driver.record())


def any_place(record, rng):
    """Picks a value to change, with each kind of entry equally likely however rare it is."""
    kind = rng.choice(sorted({entry["type"] for entry in record["entries"]}))
    entry = rng.choice([entry for entry in record["entries"] if entry["type"] == kind])
    return entry["n"], *rng.choice(list(places(entry)))


def verdict(record):
    try:
        report = audit(record)
    except NoRecord as why:
        return str(why).encode()
    msgspec.json.encode(report)
    return report


@every_game
def test_changing_any_one_value_of_an_entry_fails_at_that_entry(game):
    saved, rng = short_record(game), Random(4)
    for _ in range(400):
        record = msgspec.json.decode(saved)
        n, holder, key = any_place(record, rng)
        tamper(holder, key, rng)
        report = verdict(record)
        if isinstance(report, bytes):
            assert (n, key) in [(1, "game"), (1, "rules")]
        else:
            assert (report.ok, report.faults[0].n) == (False, n), (key, holder)


@every_game
def test_changing_any_one_value_anywhere_in_a_whole_game_fails(game):
    rng = Random(5)
    for _ in range(30):
        record = eventful_record(game)
        tamper(*rng.choice(list(places(record["entries"]))), rng)
        assert not getattr(verdict(record), "ok", False)


def test_changing_any_one_value_outside_the_entries_but_the_names_fails():
    saved, rng = short_record(HEARTS), Random(6)
    for _ in range(300):
        record = msgspec.json.decode(saved)
        tamper(*rng.choice([*places(record["seal"]), *((record, key) for key in record if key != "names")]), rng)
        assert not getattr(verdict(record), "ok", False)


@every_game
def test_nonsense_under_a_new_seal_gets_a_report_that_can_be_sent(game):
    saved, rng, failed = short_record(game), Random(7), 0
    for _ in range(400):
        record = msgspec.json.decode(saved)
        tamper(*any_place(record, rng)[1:], rng)
        with suppress(rfc8785.CanonicalizationError):
            record = resealed(record)
        failed += not getattr(verdict(record), "ok", False)
    # A few values, such as the creator's id, can be anything.
    assert failed > 350


@pytest.mark.parametrize("entry", NONSENSE, ids=ascii)
@pytest.mark.parametrize("n", [1, 9])
def test_a_nonsense_entry_fails_the_chain_there(entry, n):
    record = msgspec.json.decode(short_record(HEARTS))
    record["entries"][n - 1] = entry
    assert faults(record)["chain"] == n


def test_true_is_not_1_even_under_a_new_seal():
    record = quiet_record(HEARTS)
    deal = first(record, type="started")
    deal["facts"][0]["hand_number"] = True
    assert faults(resealed(record)) == {"moves": deal["n"]}


def test_names_prove_nothing_and_may_be_changed_or_dropped():
    record = quiet_record(HEARTS)
    assert faults(record | {"names": ["Eve"]}) == faults({k: v for k, v in record.items() if k != "names"}) == {}


@pytest.mark.parametrize(
    ("forge", "says"),
    [
        (lambda record: [record], "no game record"),
        (lambda record: record | {"format": "kifu-record/3"}, 'does not know the format "kifu-record/3"'),
        (lambda record: changed(record, 1, rules=99), "does not know version 99 of the rules of hearts"),
        (lambda record: changed(record, 1, game="go"), 'does not know the game "go"'),
        (lambda record: record | {"entries": []}, "no entries"),
        (lambda record: record | {"winner": "eve"}, "winner"),
    ],
)
def test_what_cannot_be_checked_is_no_record_and_the_message_says_why(forge, says):
    with pytest.raises(NoRecord, match=says):
        audit(forge(quiet_record(HEARTS)))


def stored_faults(record, entries, seed=None):
    report = audit_stored(record["table"], seed or record["server_seed"], entries)
    assert report.ok == (not report.faults)
    return {check.name: check.n for check in report.faults}


@every_game
def test_a_running_table_passes_after_every_write(game):
    driver, ends = started(game), []
    driver.tables.listeners.append(lambda table, entries: ends.append(table.n))
    driver.time_out()
    record = play(driver).record()
    assert all(stored_faults(record, record["entries"][:n]) == {} for n in [1, 2, *ends[:20], ends[-1]])


@pytest.mark.parametrize("missing", [{"type": "started"}, {"type": "finished"}, {"by": "timeout", "seat": 1}])
def test_a_stored_table_that_lacks_the_end_of_its_last_write_fails(missing):
    driver = started(HEARTS)
    driver.time_out()
    record = play(driver).record()
    n = first(record, **missing)["n"] - 1
    assert stored_faults(record, record["entries"][:n]) == {"chain": n}


def test_a_stored_table_with_a_row_missing_altered_or_unreadable_fails_there():
    record = quiet_record(HEARTS)
    rows = record["entries"][:30]
    for row in ([], [None], [rows[19] | {"at": rows[20]["at"]}]):
        assert stored_faults(record, rows[:19] + row + rows[20:]) == {"chain": 20}


def test_a_stored_table_whose_opening_is_lost_or_altered_gets_a_report():
    record = quiet_record(HEARTS)
    opened, *rows = record["entries"]
    assert stored_faults(record, []) == stored_faults(record, rows) == {"commitment": 1, "chain": 1}
    assert stored_faults(record, [opened | {"game": "go"}, *rows]) == {"chain": 1}
    assert stored_faults(record, [opened, *rows], seed=7) == {"commitment": 1}
