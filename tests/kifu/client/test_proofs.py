"""Seeds, receipts, pinned keys and the verdict."""

import json

import httpx
import msgspec
import pytest

from domain.receipts import Join, Move
from kifu.client import BadReceipt, NoAnswer, NotVerified, UnknownServerKey
from tests.kifu.client.wire import answer_lost, changed, refusal, request_lost
from tests.support.site import ok, together


def joins_sent(wire):
    return list(map(json.loads, wire.sent("POST", "/seats")))


def signed_again(wire, receipt, **claims):
    """The server's true signature on another claim."""
    signer = wire.site.service.operations.keys.signer(receipt["key"])
    made = signer.receipt(receipt["table"], receipt["n"], receipt["hash"], at=receipt["at"], **claims)
    return msgspec.json.decode(msgspec.json.encode(made))


@pytest.mark.parametrize("seats", [None, ["bot:basic", " ME "]])
def test_the_client_never_sits_as_me_and_so_witnesses_the_deal(wire, seats):
    ann = wire.player("Ann")
    table = ann.resign(ann.open_table("outlaws", seats))
    assert "@Ann" in json.loads(wire.sent("POST", "/tables")[0])["seats"]
    assert ann.verify(table).proof.deal.basis == "your_signature"


@pytest.mark.parametrize("fault", [request_lost, answer_lost])
def test_a_later_process_sends_an_unanswered_join_as_it_was_though_the_table_has_changed(wire, fault):
    ann, bo = wire.player("Ann", patience=0), wire.player("Bo")
    table = bo.open_table("nile", ["@ann", "@bo", "open"])
    wire.once("POST", "/seats", fault)
    with pytest.raises(NoAnswer):
        ann.join(table)
    bo.join(table)
    assert wire.restarted(ann).join(table)["you"] == 0
    first, _, again = wire.sent("POST", "/seats")
    assert first == again
    assert [receipt["join"]["seed"] for receipt in ann.receipts(table) if "join" in receipt] == [
        json.loads(first)["seed"]
    ]


def test_a_player_who_comes_back_sends_a_new_seed(wire):
    ann = wire.player("Ann")
    table = ann.open_table("outlaws", ["open", "open"])
    ann.join(table)
    ann.join(table)
    ann.leave(table)
    ann.join(table, 1)
    first, second = joins_sent(wire)
    assert (first["seed"] != second["seed"], first["signed"]["seen"], second["signed"]["seen"]) == (True, 1, 3)
    assert refusal(ann.join, table, 0) == (409, "already_seated")


def test_a_seat_lost_in_a_race_costs_a_seed_which_the_verdict_names(wire, caplog):
    ann, bo = wire.player("Ann"), wire.player("Bo")
    table = bo.open_table("outlaws", ["open", "open"])
    wire.once("POST", "/seats", lambda send: bo.join(table) and send())
    assert ann.join(table)["you"] == 1
    refused, _, stored = joins_sent(wire)
    deal = ann.verify(ann.resign(table)).proof.deal
    assert (deal.proven, deal.seed, [join.seed for join in deal.missing_joins]) == (
        True,
        stored["seed"],
        [refused["seed"]],
    )
    assert refused["seed"] in caplog.text
    assert refusal(wire.player("Cy").join, table) == (409, "table_full")


def test_clients_that_share_a_folder_and_join_at_once_send_one_seed(wire):
    ann = wire.player("Ann")
    table = ann.open_table("outlaws", ["@ann", "open"])
    views = together(*[lambda: wire.restarted(ann).join(table)] * 4)
    assert ({view["you"] for view in views}, len(set(wire.sent("POST", "/seats")))) == ({0}, 1)


@pytest.mark.parametrize(
    ("ending", "field", "forge", "saying"),
    [
        ("/seats", "joined", lambda wire, r: signed_again(wire, r, join=Join(0, "chosen")), "Its join is"),
        ("/seats", "joined", lambda wire, r: r | {"hash": "ab" * 32}, "signature is false"),
        ("/seats", "joined", lambda wire, r: None, "unreadable"),
        ("/moves", "receipt", lambda wire, r: signed_again(wire, r), "Its move is null"),
        ("/moves", "receipt", lambda wire, r: signed_again(wire, r, move=Move(0, 3, {"type": "x"})), "Its move is"),
        ("/tables", "receipt", lambda wire, r: signed_again(wire, r | {"n": 2}), "Its n is 2"),
        ("/resign", "receipt", lambda wire, r: signed_again(wire, r | {"table": "other"}), "another table"),
    ],
)
def test_a_receipt_for_something_else_stops_the_client_and_is_kept(wire, ending, field, forge, saying):
    ann, forged = wire.player("Ann"), []

    def change(answer):
        answer[field] = forge(wire, answer[field])
        forged.append(answer[field])

    def play():
        view = ann.open_table("hearts")
        ann.resign(ann.move(view, view["decision"]["legal"][0]))

    wire.once("POST", ending, changed(change))
    with pytest.raises(BadReceipt, match=saying):
        play()
    assert ann.receipts(next(ann.tables()))[-1:] == forged


def test_a_new_key_of_the_servers_is_refused_until_it_is_trusted(wire):
    ann = wire.player("Ann")
    old = ann.open_table("outlaws")
    key = wire.site.service.operations.keys.replace()
    ann = wire.restarted(ann)
    with pytest.raises(UnknownServerKey, match=key):
        ann.open_table("outlaws", retry_key="second")
    assert (len(joins_sent(wire)), ann.verify(ann.resign(old)).ok) == (1, True)
    ann.trust(key.upper())
    assert wire.restarted(ann).open_table("outlaws", retry_key="second")["status"] == "playing"


def test_a_key_that_is_given_is_the_only_one_trusted(wire):
    with pytest.raises(UnknownServerKey):
        wire.player("Ann", server_keys=["ab" * 32]).open_table("outlaws")


def test_a_move_that_this_client_did_not_sign_fails_the_verdict(wire):
    caller = wire.site.player("ann")
    ann = wire.client(caller.token)
    view = ann.open_table("hearts")
    move = {"decision": view["decision"]["id"], "action": view["decision"]["legal"][0]}
    ok(caller.post(f"/v1/tables/{view['id']}/moves", move))
    with pytest.raises(NotVerified, match="signatures, at entry 4") as failed:
        ann.verify(ann.resign(view))
    assert (failed.value.report.proof.sound, wire.client().verify(view).ok) == (True, True)


def test_the_keys_of_other_devices_can_be_named(wire):
    ann = wire.player("Ann")
    phone = wire.client(ann.token, "phone")
    table = phone.resign(ann.open_table("outlaws"))
    with pytest.raises(NotVerified):
        ann.verify(table)
    assert ann.verify(table, mine=[phone.key]).proof.seats[0].proven


def test_a_changed_record_fails_the_verdict(wire):
    ann = wire.player("Ann")
    table = ann.resign(ann.open_table("outlaws"))
    wire.once("GET", "/record", changed(lambda record: record["entries"][1].update(seed="chosen")))
    with pytest.raises(NotVerified, match="chain"):
        ann.verify(table)


def test_a_record_that_the_server_cannot_export_is_named(wire, caplog):
    ann = wire.player("Ann")
    wire.once("GET", "/records", lambda send: httpx.Response(200, json=[{"table": "t1", "code": "table_damaged"}]))
    assert (list(ann.records()), "'t1'" in caplog.text, "table_damaged" in caplog.text) == ([], True, True)


def test_a_player_who_gave_up_a_kept_seat_can_verify_the_table(wire, tmp_path):
    ann, bo = wire.player("Ann"), wire.player("Bo")
    table = bo.join(ann.open_table("nile", ["me", "@Bo", "open"]))
    bo.leave(table)
    ann.cancel(table)
    assert bo.verify(table).ok
    assert "--mine" not in bo.save_record(table, tmp_path / "game.json")
