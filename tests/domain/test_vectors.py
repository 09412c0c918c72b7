import json
from pathlib import Path

import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.canonical import jcs, millis, stamp
from domain.receipts import SigningKey
from domain.table.entries import CHAIN_START, Joined, chained, commitment
from kifu import Chance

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
