"""What a ruling changes, how a record proves it, and the receipts that come with a dispute."""

import hashlib

import msgspec
import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from domain.audit import audit
from domain.disputes import DISPUTES_PREFIX
from tests.support.disputes import edited, filed, kifu, operator, ruling, won_by_first
from tests.support.site import ok, problem


@pytest.fixture
def voided(site):
    """A rated game that was voided on its first dispute, and whose second was dismissed."""
    table = site.start(["ann", "bo"], "outlaws", rated=True).play_out()
    ok(ruling(operator(site), filed(table), "void"))
    table.second = ok(operator(site).post(f"/v1/disputes/{filed(table)['id']}/ruling", {"reason": "Answered."}))
    return table


def test_the_default_verdict_leaves_the_ruling_in_force_and_its_ratings(site, voided):
    second = voided.second
    assert (second["status"], second["ruling"]["verdict"]) == ("ruled", "dismissed")
    assert second["ruling_in_force"] == voided.view(voided.people[0])["ruling"]
    assert second["ruling_in_force"]["verdict"] == "void"
    assert ok(site.anyone.get("/v1/games/outlaws/leaderboard"))["items"] == []
    assert site.read_models() == site.rebuilt_read_models()


def test_a_dismissal_alone_is_no_ruling_on_the_table(site):
    table = won_by_first(site, "ann", "bo")
    assert ok(ruling(operator(site), filed(table), "dismissed"))["ruling_in_force"] is table.view()["ruling"] is None


def test_the_console_says_which_ruling_is_in_force(site, voided):
    third = filed(voided)
    assert "In force at this table: void." in kifu(site, "admin", "disputes").stdout
    told = kifu(site, "admin", "rule", third["id"], "--reason", "Answered.").stdout
    assert "dismissed. In force at this table: void." in " ".join(told.split())


def test_a_record_holds_its_rulings_chained_and_signed_as_the_format_says(voided):
    record, previous = voided.record(), "00" * 32
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(record["seal"]["key"]))
    for one in record["rulings"]:
        claim = {name: one[name] for name in ("n", "at", "verdict", "result")}
        message = b"kifu-ruling/1:" + rfc8785.dumps({"table": voided.id, "previous": previous, **claim})
        key.verify(bytes.fromhex(one["signature"]), message)
        previous = hashlib.sha256(message).hexdigest()
        assert one["hash"] == previous
    report = audit(record)
    assert (report.ok, [one.verdict for one in report.rulings]) == (True, ["void", "dismissed"])


@pytest.mark.parametrize(
    "forge",
    [
        lambda first, second: [second],
        lambda first, second: [second, first],
        lambda first, second: [first | {"verdict": "stands"}, second],
        lambda first, second: [first, second | {"signature": first["signature"]}],
        lambda first, second: [first, second | {"reason": "unsigned"}],
        lambda first, second: [first, None],
    ],
)
def test_rulings_that_were_changed_fail_the_seal(voided, forge):
    record = voided.record()
    assert [fault.name for fault in audit(record | {"rulings": forge(*record["rulings"])}).faults] == ["seal"]


def test_a_ruling_that_was_rewritten_in_the_database_is_found_and_never_signed(site, voided):
    edited(lambda row: row.update(verdict="stands"))(site, DISPUTES_PREFIX + voided.id, 3)
    assert f"DAMAGED {voided.id}" in kifu(site, "admin", "audit").stdout
    assert "rulings" not in voided.record()


def test_a_disputes_audit_uses_its_receipts(site):
    table = site.start(["ann", "bo"], "outlaws")
    ann, bo = table.people
    held = ok(table.move(ann))["receipt"]
    table.resign(bo)
    signer = site.service.operations.keys.signer(held["key"])
    other_history = msgspec.to_builtins(signer.receipt(table.id, held["n"], "ab" * 32))
    for receipts in ([], [held], [held, other_history]):
        filed(table, ann, receipts=receipts)
    listed = ok(operator(site).get(f"{table.path}/disputes"))["items"]
    assert [(dispute["receipts"], dispute["audit"]["ok"]) for dispute in listed] == [(0, True), (1, True), (2, False)]
    assert [(c["name"], c["n"]) for c in listed[2]["audit"]["checks"] if not c["ok"]] == [("receipts", held["n"])]
    assert "receipts fails at entry" in kifu(site, "admin", "disputes").stdout


def test_a_receipt_that_the_server_did_not_sign_for_this_table_is_refused(site):
    table, other = (won_by_first(site, "ann", "bo") for _ in range(2))
    for false in (table.view()["receipt"] | {"n": 1}, other.view()["receipt"], {"n": 1.5, "hash": []}):
        refused = table.people[0].post(f"{table.path}/disputes", {"reason": "Look.", "receipts": [false]})
        assert (problem(refused), list(refused.json["errors"])) == ((400, "malformed"), ["receipts.0"])
    assert ok(table.people[0].get(f"{table.path}/disputes"))["items"] == []
