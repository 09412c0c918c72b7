"""Rulings that are well chained and signed by the table's key, but that no operator can have made."""

import hashlib

import pytest
import rfc8785

from domain.games import GAMES
from tests.domain.audit.forger import faults
from tests.domain.audit.games import quiet_record
from tests.support.in_memory import KEY

AT = "2027-01-06T10:00:00.000Z"


def result(*ranks):
    return {"reason": "replaced", "ranks": list(ranks), "scores": None}


def ruled_record(verdict, result, at=AT):
    record = quiet_record(GAMES["hearts"])
    ruling = {"n": 1, "at": at, "verdict": verdict, "result": result}
    message = b"kifu-ruling/1:" + rfc8785.dumps({"table": record["table"], "previous": "00" * 32, **ruling})
    signed = {"hash": hashlib.sha256(message).hexdigest(), "signature": KEY.signature(message)}
    return record | {"rulings": [ruling | signed]}


@pytest.mark.parametrize(
    "ruling", [("dismissed", None), ("stands", None), ("void", None), ("replaced", result(2, 1, 3, 3))]
)
def test_a_ruling_of_each_verdict_passes(ruling):
    assert faults(ruled_record(*ruling)) == {}


@pytest.mark.parametrize(
    "ruling",
    [
        pytest.param(("void", result(1, 2, 3, 4)), id="void, with ranks"),
        pytest.param(("dismissed", result(1, 2, 3, 4)), id="dismissed, with ranks"),
        pytest.param(("replaced", None), id="replaced by nothing"),
        pytest.param(("replaced", result(1, 2, 3)), id="a seat left out"),
        pytest.param(("void", None, "yesterday"), id="no time"),
    ],
)
def test_a_ruling_that_cannot_have_been_made_fails_the_seal(ruling):
    record = ruled_record(*ruling)
    assert faults(record) == {"seal": len(record["entries"])}
