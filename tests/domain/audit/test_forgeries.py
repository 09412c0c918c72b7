"""Each forgery fails the right check at the right entry, or loses the claim that it would have faked."""

import pytest

from domain.audit import audit, audited, two_histories
from domain.audit.player_signatures import NOT_MINE
from tests.domain.audit import forgeries
from tests.domain.audit.forger import faults
from tests.domain.audit.forgeries import first_difference
from tests.domain.audit.games import receipt_for, view_receipt
from tests.domain.audit.signed_games import ANN, signed_record
from tests.support.in_memory import KEY

JOIN, SEAT, MINE = 3, 1, [ANN.public]


@pytest.fixture
def honest():
    return signed_record()


def test_the_honest_record_proves_everything_to_its_witness(honest):
    report = audit(honest, keys=[KEY.public], mine=MINE)
    proof = report.proof
    assert (report.ok, report.deal.witness, proof.key) == (True, SEAT, "named")
    assert (proof.deal.basis, proof.deal.proven, proof.bots.proven) == ("your_signature", True, True)
    assert [(seat.basis, seat.proven) for seat in proof.seats] == [
        ("one_key", False),
        ("your_signatures", True),
        ("no_player", False),
        ("no_player", False),
    ]


@pytest.mark.parametrize("forge", [forgeries.another_server_seed, forgeries.another_player_seed])
def test_a_chosen_seed_breaks_the_joins_signature(honest, forge):
    report = audit(forged := forge(honest, victim=ANN), mine=MINE)
    assert faults(forged) == {"signatures": JOIN}
    assert (report.deal.witness, report.proof.sound, report.proof.deal.proven) == (None, False, False)


@pytest.mark.parametrize("forge", [forgeries.another_server_seed, forgeries.another_player_seed])
def test_a_chosen_seed_without_the_signature_has_no_witness_and_fails_the_players_own_evidence(honest, forge):
    forged = forge(honest, victim=ANN, keep_signatures=False)
    report = audit(forged)
    assert (report.ok, report.deal.witness, report.proof.deal.basis) == (True, None, "server")
    assert faults(forged, mine=MINE) == {"signatures": JOIN}
    assert faults(forged, [receipt_for(honest, JOIN)]) == {"receipts": JOIN}
    assert not audit(forged, [view_receipt(honest, JOIN - 1), receipt_for(forged, JOIN)], mine=MINE).proof.deal.proven


def test_another_server_seed_contradicts_the_view_that_an_unsigned_player_saw(honest):
    forged = forgeries.another_server_seed(honest, keep_signatures=False)
    assert faults(forged, [view_receipt(honest, JOIN - 1), receipt_for(forged, JOIN)]) == {"receipts": JOIN - 1}


def test_a_join_that_was_held_back_witnesses_nothing(honest):
    forged = forgeries.join_held_back(honest, victim=ANN)
    # The second receipt is for a view that reached the player after they had sent their join.
    receipts = [view_receipt(honest, JOIN - 1), view_receipt(forged, JOIN + 1), receipt_for(forged, JOIN + 2)]
    report = audit(forged, receipts, mine=MINE)
    assert (report.ok, report.deal.witness, report.proof.deal.proven) == (True, None, False)


def test_a_move_in_a_players_name_is_not_theirs(honest):
    forged = forgeries.move_in_their_name(honest, victim=ANN)
    n, report = first_difference(honest, forged), audit(forged, mine=MINE)
    assert faults(forged, mine=MINE) == {"signatures": n}
    assert NOT_MINE in report.faults[0].detail
    seat = report.proof.seats[SEAT]
    assert (report.proof.sound, seat.proven, seat.not_mine, report.signed[SEAT].unsigned) == (True, False, (n,), 1)
    assert audit(forged).proof.seats[SEAT].basis == "partly_signed"


def test_a_signature_does_not_fit_another_move(honest):
    forged = forgeries.move_in_their_name(honest, victim=ANN, keep_signatures=True)
    assert faults(forged) == {"signatures": first_difference(honest, forged)}


def test_a_resignation_in_a_players_name_is_not_theirs(honest):
    forged = forgeries.resignation_in_their_name(honest)
    assert faults(forged, mine=MINE) == {"signatures": JOIN + 2}


def test_a_move_stored_as_a_timeout_fails_its_receipt_and_is_counted(honest):
    forged = forgeries.move_stored_as_timeout(honest, victim=ANN)
    n = first_difference(honest, forged)
    # The operator gives the player a receipt for the forged entry, so only `by` is at odds with it.
    entries = [entry | {"by": "player"} if entry["n"] == n else entry for entry in forged["entries"]]
    assert faults(forged, [receipt_for(forged | {"entries": entries}, n)]) == {"receipts": n}
    report = audit(forged, mine=MINE)
    assert (report.ok, report.proof.seats[SEAT].timeouts, report.proof.bots.proven) == (True, 1, False)


def test_a_bot_that_peeks_does_not_make_its_own_move(honest):
    forged = forgeries.bot_that_peeks(honest, victim=ANN)
    assert faults(forged) == {"bots": first_difference(honest, forged)}


@pytest.mark.parametrize(("maker", "cause"), [(None, "no_maker"), ("hearts/basic/99", "unavailable")])
def test_a_bot_that_peeks_and_hides_its_maker_leaves_the_bots_unproven(honest, maker, cause):
    report = audit(forgeries.bot_that_peeks(honest, bot=maker))
    assert (report.ok, report.bots.unchecked, getattr(report.proof.bots, cause)) == (True, 1, 1)
    assert not report.proof.bots.proven


@pytest.mark.parametrize("maker", ["hearts/strong/2", "hearts/random/1", "nile/basic/1", "hearts/basic/01", ""])
def test_a_maker_of_another_game_or_level_is_not_allowed(honest, maker):
    forged = forgeries.bot_that_peeks(honest, bot=maker)
    assert faults(forged) == {"bots": first_difference(honest, forged)}


def test_a_new_key_fails_against_the_servers_key_or_any_receipt_and_is_otherwise_the_records_own_word(honest):
    forged = forgeries.sealed_with_a_new_key(honest)
    assert faults(forged, keys=[KEY.public]) == {"seal": len(forged["entries"])}
    assert faults(forged, [view_receipt(honest, JOIN - 1)]) == {"receipts": JOIN - 1}
    assert faults(forged, mine=MINE) == {"signatures": JOIN + 1}
    assert (audit(forged).ok, audit(forged).proof.key) == (True, "record")


def test_two_records_that_one_key_sealed_are_two_histories(honest):
    forged = forgeries.move_in_their_name(honest)
    unsealed = forged | {"seal": honest["seal"]}
    records = [honest, forgeries.sealed_with_a_new_key(honest), unsealed, signed_record(), forged]
    (found,) = two_histories([audited(record).history for record in records])
    assert (found.records, found.n, found.restored) == ((0, 4), first_difference(honest, forged), False)
