"""What the audit makes of honest signatures and bots, and of entries that break one rule each."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest

from domain.audit import SentJoin, audit, audited, two_histories
from domain.audit.order import UNPRINTABLE
from domain.games import GAMES
from domain.table.entries import Left
from domain.table.play import resign
from projections.views.explanation import explain
from service.api.fields import printable
from tests.domain.audit import forgeries
from tests.domain.audit.forger import changed, faults, first, later
from tests.domain.audit.games import SeededTables, play, quiet_record, receipt_for, view_receipt
from tests.domain.audit.signed_games import ANN, BO, signed_record, signed_start, waiting_table
from tests.support.signing import ANY_MESSAGE, PlayerKey, head_of, unreduced

HEARTS = GAMES["hearts"]
SEATS = ["open", "open", "bot", "bot"]

_AUDIT_ALL = """
import json, sys
from domain.audit import audit
reports = [audit(record, bots="all") for record in json.load(sys.stdin)]
print(json.dumps([[report.ok, report.bots.checked, report.bots.unchecked] for report in reports]))
"""


def ended(driver):
    """Returns the record, once every player has resigned."""
    for seat, held in enumerate(driver.table.seats):
        if held.attended and not driver.table.over:
            driver.resign(seat)
    return driver.record()


def test_honest_records_of_every_game_and_level_pass_under_other_hash_seeds():
    records = []
    for game in GAMES.values():
        others = game.seat_counts[0] - 1
        strong = signed_start(["ann", "bot:strong", *["bot"] * (others - 1)], game)
        strong.play_until(lambda table: table.seats[1].moves >= 2)
        records.append(ended(strong))
        for level in ("bot", "bot:random"):
            driver = signed_start(["ann", *[level] * others], game)
            driver.play_until(lambda table: table.seats[1].moves and table.decision_of(0))
            driver.time_out(0)
            records.append(ended(play(driver, 60)))
    made = [sum(entry.get("by", "player") != "player" for entry in record["entries"]) for record in records]
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", _AUDIT_ALL], input=json.dumps(records), text=True, env=environment
        )
        assert json.loads(printed) == [[True, moves, 0] for moves in made]


def test_a_bot_observes_the_entry_that_opened_its_decision_whatever_is_stored_meanwhile():
    passes = []
    for order in ([2, 0, 1], [0, 1, 2]):
        driver = signed_start(["bo", "ann", "bot", "bot"])
        for seat in order:
            driver.move(seat)
        record = ended(driver)
        passes.append(first(record, by="bot")["action"])
        assert audit(record).proof.bots.proven
    assert passes[0] == passes[1]


def test_a_strong_bot_is_checked_only_when_asked_for():
    driver = signed_start(["bo", "ann", "bot:strong", "bot:strong"])
    driver.move(2)
    driver.move(3)
    honest, told = ended(driver), []
    quick = audit(honest)
    assert (quick.ok, quick.bots.unchecked, quick.proof.bots.strong, quick.proof.bots.proven) == (True, 2, 2, False)
    assert audited(honest, bots="all", progress=lambda *step: told.append(step)).report.proof.bots.proven
    assert told == [(1, 2), (2, 2)]
    forger = forgeries.Rewriter(honest, driver.app.key, None)
    move, other = forger.first_move(lambda move: True)
    forger.add(move, action=other, facts=tuple(HEARTS.decide(forger.table.state, 2, other, forger.table.chance)))
    for seat in (0, 1):
        forger.write(resign, seat)
    found = audited(forged := forger.played_out(), explained=move.n)
    assert (faults(forged), [(check.name, check.n) for check in found.report.faults]) == ({}, [("bots", move.n)])
    run = explain(found.entries, found.table.server_seed, move.n, {}).bot
    assert (run.maker, run.same, run.action) == (move.bot, False, move.action)


def test_the_report_counts_what_each_key_signed_of_a_seats_last_player():
    driver = waiting_table(SEATS)
    driver.join("cy", 0)
    driver.tables.leave(driver.id, "cy")
    driver.tables.join(driver.id, "bo", 0)
    driver.join("ann", 1)
    driver.move(0)
    driver.move(1)
    report = audit(ended(driver), mine=[ANN.public])
    counts = [(seat.keys, seat.unsigned) for seat in report.signed]
    assert (report.ok, counts) == (True, [({BO.public: 2}, 1), ({ANN.public: 3}, 0), ({}, 0), ({}, 0)])


def test_a_player_with_two_devices_names_both_keys():
    driver, phone = signed_start(["ann", "bot", "bot", "bot"]), PlayerKey("phone")
    driver.tables.resign(driver.id, "ann", phone.sign(head_of(driver.table), 0, type="resign"))
    record = driver.record()
    assert faults(record, mine=[ANN.public]) == {"signatures": 4}
    assert faults(record, mine=[phone.public]) == {"signatures": 2}
    assert faults(record, mine=[ANN.public, phone.public]) == {}
    assert audit(record).proof.seats[0].basis == "several_keys"


def test_the_deal_is_proven_only_to_its_witness():
    for mine in ([], [BO.public]):
        report = audit(signed_record(), mine=mine)
        assert (report.deal.witness, report.proof.deal.basis, report.proof.deal.proven) == (1, "witness", False)


def test_an_empty_seed_or_an_earlier_view_witnesses_nothing():
    empty, early = waiting_table(SEATS), waiting_table(SEATS)
    seen = head_of(early.table)
    for driver in (empty, early):
        driver.join("bo", 0)
    empty.join("ann", 1, seed="")
    early.join("ann", 1, seen=seen)
    reports = [audit(ended(driver), mine=[ANN.public]) for driver in (empty, early)]
    assert [(report.ok, report.deal.witness) for report in reports] == [(True, None)] * 2


def test_a_seed_that_was_sent_before_proves_nothing():
    driver = waiting_table(SEATS)
    driver.join("ann", 1)
    driver.tables.leave(driver.id, "ann")
    driver.join("bo", 0)
    driver.join("ann", 1)
    deal = audit(ended(driver), mine=[ANN.public]).proof.deal
    assert (deal.basis, deal.proven) == ("seed_known", False)


def test_a_join_of_ones_own_that_the_record_lacks_is_reported():
    record = signed_record()
    stored = SentJoin(1, "ann's seed", record["entries"][2]["signed"]["signature"])
    for lost, basis in ((SentJoin(0, "another"), "your_signature"), (SentJoin(1, "ann's seed", "00"), "seed_known")):
        deal = audit(record, mine=[ANN.public], joins=[lost, stored]).proof.deal
        assert (deal.missing_joins, deal.basis) == ((lost,), basis)


def test_an_unsigned_player_proves_the_deal_with_the_view_before_the_join_and_its_answer():
    record = play(SeededTables().start(["bo", "ann", "bot", "bot"], start_score=1)).record()
    before, joined = view_receipt(record, 2), receipt_for(record, 3)
    report = audit(record, [before, joined])
    assert (report.deal.witness, report.proof.deal.basis, report.proof.deal.proven) == (1, "your_receipts", True)
    for receipts in ([], [before], [joined], [view_receipt(record, 1), joined]):
        assert audit(record, receipts).deal.witness is None
    assert audit(record, [before, joined], joins=[SentJoin(1, "ann's seed", seen=1)]).deal.witness is None
    moves = [receipt_for(record, e["n"]) for e in record["entries"] if e["type"] == "moved" and e["seat"] == 1]
    assert [audit(record, held).proof.seats[1].proven for held in (moves, moves[1:])] == [True, False]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda signed, n: signed | {"seen": 0},
        lambda signed, n: signed | {"seen": n},
        lambda signed, n: signed | {"seen": 10**6},
        lambda signed, n: signed | ANY_MESSAGE,
        lambda signed, n: signed | {"signature": unreduced(signed["signature"])},
        lambda signed, n: signed | {"key": signed["key"].upper()},
    ],
)
@pytest.mark.parametrize("kind", ["joined", "moved"])
def test_a_bad_signature_fails_at_its_entry(spoil, kind):
    entry = first(record := signed_record(), type=kind)
    assert faults(changed(record, entry["n"], signed=spoil(entry["signed"], entry["n"]))) == {"signatures": entry["n"]}


def test_a_move_that_was_signed_before_its_decision_opened_fails():
    move = first(record := signed_record(), type="moved", seat=0)
    seen = view_receipt(record, move["decision"] - 1)
    signed = BO.sign(seen, 0, type="move", decision=move["decision"], action=move["action"])
    assert faults(changed(record, move["n"], signed=signed)) == {"signatures": move["n"]}


def test_a_signature_serves_one_join():
    forger = forgeries.Rewriter(signed_record(), SeededTables.key, None)
    bo, ann = forger.joins
    forger.keep(bo.n)
    forger.add(Left(bo.seat, n=0, at=bo.at))
    forger.add(bo)
    forger.add(ann)
    assert faults(forger.played_out()) == {"signatures": bo.n + 2}


def test_only_a_player_signs_and_only_a_bot_has_a_maker():
    own, bots = first(signed_record(), by="player"), first(signed_record(), by="bot")
    assert faults(changed(signed_record(), bots["n"], signed=own["signed"]))["signatures"] == bots["n"]
    assert faults(changed(signed_record(), own["n"], bot=bots["bot"]))["bots"] == own["n"]


@pytest.mark.parametrize("field", [{"signed": None}, {"bot": None}, {"signed": {"seen": 1}}, {"bot": 1}])
def test_a_null_or_misshapen_optional_field_is_unreadable(field):
    n = first(record := quiet_record(HEARTS), type="moved")["n"]
    assert faults(changed(record, n, **field)) == {"chain": n}


@pytest.mark.parametrize("kind", ["started", "finished"])
def test_the_start_and_the_end_have_the_time_of_the_entry_that_caused_them(kind):
    entry = first(record := quiet_record(HEARTS), type=kind)
    assert faults(changed(record, entry["n"], at=later(entry["at"], 0.001))) == {"chain": entry["n"]}


@pytest.mark.parametrize(("seed", "found"), [("😀" * 128, {}), ("x" * 129, {"chain": 2}), ("\u202e", {"chain": 2})])
def test_a_seed_is_one_that_the_api_accepts(seed, found):
    driver = waiting_table(["ann", "bot", "bot", "bot"])
    driver.join("ann", 0, seed)
    assert faults(ended(driver)) == found


def test_the_audit_refuses_no_character_that_the_api_accepts():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    refused = set(UNPRINTABLE.findall(everything))
    assert {unicodedata.category(c) for c in refused} == {"Cc", "Cf", "Cs", "Zl", "Zp"}
    assert refused.isdisjoint("\u200c\u200d")
    # Later versions of Unicode have added format characters only to the block of Egyptian hieroglyphs.
    printable("".join(c for c in everything if c not in refused and not "\U00013439" <= c <= "\U0001343f"))


def test_a_receipt_is_held_against_its_entrys_time_and_seed():
    record = signed_record()
    for field, value in (("at", later(record["entries"][2]["at"], 1)), ("seed", "another")):
        entries = [entry | {field: value} for entry in record["entries"]]
        assert faults(record, [receipt_for(record | {"entries": entries}, 3)]) == {"receipts": 3}


def test_two_histories_say_whether_a_restore_parts_them():
    lost, restored = (signed_start(["ann", "bot", "bot", "bot"]) for _ in range(2))
    restored.tables.mark_restored(restored.id)
    (found,) = two_histories([audited(ended(driver)).history for driver in (lost, restored)])
    assert (found.n, found.restored) == (4, True)
