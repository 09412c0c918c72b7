import json
from pathlib import Path

import msgspec
import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.audit.report import Findings
from domain.audit.rulings import check_rulings
from domain.canonical import jcs, millis, stamp
from domain.receipts import Join, Move, SigningKey
from domain.table.entries import CHAIN_START, Joined, Signed, chained, commitment
from domain.table.signing import signed_message, verifies
from domain.tournament.aggregate import table_id
from kifu import Chance, Generator
from tests.support.in_memory import InMemoryTables

VECTORS = json.loads((Path(__file__).parent / "vectors.json").read_text(encoding="utf-8"))
SERVER_SEED = bytes.fromhex(VECTORS["server_seed"])
CHANCE = Chance.from_seeds(SERVER_SEED, VECTORS["seat_seeds"])


def test_the_commitment_and_the_deal_key():
    assert commitment(SERVER_SEED) == VECTORS["commitment"]
    assert CHANCE.deal_key.hex() == VECTORS["deal_key"]


@pytest.mark.parametrize("vector", VECTORS["below"])
def test_a_number_below_a_bound(vector):
    assert CHANCE.below(vector["label"], vector["m"]) == vector["value"]


@pytest.mark.parametrize("vector", VECTORS["shuffle"])
def test_a_shuffle(vector):
    assert " ".join(CHANCE.shuffle(vector["label"], vector["in"].split())) == vector["out"]


def test_the_chain_over_plain_json_and_over_a_typed_entry():
    first, second = VECTORS["chain"]
    assert chained(SERVER_SEED, CHAIN_START, {key: first[key] for key in ("n", "at", "type")}) == first["hash"]
    joined = Joined(second["seat"], second["player"], second["seed"], n=second["n"], at=second["at"])
    assert chained(SERVER_SEED, first["hash"], joined) == second["hash"]


def test_a_receipt():
    wanted = VECTORS["receipt"]
    key = SigningKey(bytes.fromhex(VECTORS["example_signing_key"]))
    assert json.loads(jcs(key.receipt(wanted["table"], wanted["n"], wanted["hash"]))) == wanted


@pytest.mark.parametrize("wanted", VECTORS["receipts_with_at"])
def test_a_receipt_with_its_time_and_a_join_or_a_move(wanted):
    key = SigningKey(bytes.fromhex(VECTORS["example_signing_key"]))
    move, join = msgspec.convert(wanted.get("move"), Move | None), msgspec.convert(wanted.get("join"), Join | None)
    assert (
        json.loads(jcs(key.receipt(wanted["table"], wanted["n"], wanted["hash"], move, wanted["at"], join))) == wanted
    )


@pytest.mark.parametrize("vector", VECTORS["player_signatures"])
def test_a_players_signature(vector):
    message = signed_message(vector["table"], vector["seat"], vector["seen_hash"], vector["does"])
    assert (message.decode(), verifies(Signed(**vector["signed"]), message)) == (vector["message"], True)


@pytest.mark.parametrize("vector", VECTORS["refused_signatures"])
def test_a_signature_that_only_a_lax_verifier_accepts(vector):
    assert not verifies(Signed(**vector["signed"]), vector["message"].encode())


def test_the_chain_over_a_signed_entry():
    entry = msgspec.convert(VECTORS["signed_entry"], Joined)
    assert chained(SERVER_SEED, VECTORS["chain"][0]["hash"], replace(entry, hash="")) == entry.hash


@pytest.mark.parametrize("vector", VECTORS["bot_seeds"])
def test_a_bots_seed_and_the_random_bots_choice(vector):
    table = InMemoryTables().start(["bot"] * 4).table
    seats = tuple(replace(seat, moves=vector["k"]) for seat in table.seats)
    seed = replace(table, deal_key=CHANCE.deal_key, seats=seats).bot_seed(vector["seat"])
    assert (f"{seed:064x}", Generator(seed).choice(range(286))) == (vector["seed"], vector["random_bot_index_of_286"])


def test_a_chain_of_rulings():
    opened = VECTORS["receipt"] | {"seats": [{"kind": "open"}] * 2}
    assert json.loads(jcs(check_rulings(VECTORS["rulings"], [opened], Findings()))) == VECTORS["rulings"]


@pytest.mark.parametrize("vector", VECTORS["tournament_tables"])
def test_the_id_of_a_tournaments_table(vector):
    assert table_id(vector["tournament"], vector["round"], vector["place"]) == vector["id"]


hashable = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=10,
)


@settings(derandomize=True, database=None, deadline=None)
@given(hashable)
def test_the_fast_encoder_gives_the_bytes_of_rfc_8785(value):
    assert jcs(value) == rfc8785.dumps(value)


@pytest.mark.parametrize(
    "written", ["2027-01-05T10:00:00.000Z", "2027-01-05T10:00:01.500Z", "2099-12-31T23:59:59.999Z"]
)
def test_a_time_survives_being_read_and_written(written):
    assert stamp(millis(written)) == written
