"""Signed requests, the join's receipt, and the bots' makers, through the API."""

import json

import pytest

from domain.audit import audit
from tests.support.short_games import ONE_HAND
from tests.support.signing import ANY_MESSAGE, PlayerKey, unreduced
from tests.support.site import next_event, ok, problem

BOTS = ["bot:basic", "bot:random"]


def signed_join(table, person, seat, seed="a seed", seen=None):
    deed = {"type": "join", "player": person.id, "seed": seed}
    signed = PlayerKey(person.name).sign(seen or table.view(person)["receipt"], seat, **deed)
    return {"seat": seat, "seed": seed, "signed": signed}


def signed_move(table, person, seen=None, **changes):
    view, move = table.view(person), table.some_move(person) | changes
    return move | {"signed": PlayerKey(person.name).sign(seen or view["receipt"], view["you"], type="move", **move)}


def signed_resignation(table, person):
    view = table.view(person)
    return {"signed": PlayerKey(person.name).sign(view["receipt"], view["you"], type="resign")}


def join(table, person, body):
    return person.post(f"{table.path}/seats", body)


def started(site, seats=("ann", "bo", *BOTS)):
    table = site.open(list(seats), options=ONE_HAND)
    for seat, person in enumerate(table.people):
        ok(join(table, person, signed_join(table, person, seat, f"種 {seat}")))
    return table


def is_refused(site, send):
    """Whether a request gets 400, naming `signed`, and stores nothing."""
    before, response = site.events_stored(), send()
    return (problem(response), "signed" in response.json["errors"], site.events_stored()) == (
        (400, "malformed"),
        True,
        before,
    )


def test_a_signed_game_proves_the_deal_the_moves_and_the_bots(site):
    table = started(site)
    ann, bo = table.people
    receipts = [ok(table.move(bo, signed_move(table, bo)))["receipt"]]
    site.work()
    site.pass_time(3 * 86400)
    site.work()
    ok(ann.post(f"{table.path}/resign", signed_resignation(table, ann)))
    while table.view()["status"] == "playing":
        if table.view(bo)["decision"]:
            receipts.append(ok(table.move(bo, signed_move(table, bo)))["receipt"])
        else:
            table.step()
    record = table.record()
    report = audit(record, receipts, mine=[PlayerKey("bo").public])
    proof = report.proof
    assert (report.ok, proof.deal.proven, proof.seats[1].proven, proof.bots.proven) == (True,) * 4
    assert {(entry["by"], entry.get("bot")) for entry in record["entries"] if "by" in entry} == {
        ("player", None),
        ("bot", "hearts/basic/1"),
        ("bot", "hearts/random/1"),
        ("timeout", "hearts/basic/1"),
        ("stand_in", "hearts/basic/1"),
    }
    assert all(receipt["at"] == record["entries"][receipt["n"] - 1]["at"] for receipt in [*receipts, record["seal"]])


def test_a_join_gets_the_same_receipt_on_every_repeat_whatever_that_is_signed_with(site):
    table = site.open(["ann", "bo", *BOTS])
    ann, bo = table.people
    body = signed_join(table, ann, 0)
    first = ok(join(table, ann, body))["joined"]
    assert (first["n"], first["join"]) == (2, {"seat": 0, "seed": "a seed"})
    assert ok(join(table, bo, {}))["joined"]["join"] == {"seat": 1, "seed": ""}
    site.restart()
    for repeat in (body, {"seed": "another"}, body | {"signed": "nonsense"}):
        assert ok(join(table, ann, repeat))["joined"] == first
    record = table.resign(ann, bo).record()
    assert (audit(record, [first]).ok, record["entries"][1]["signed"]) == (True, body["signed"])


def test_a_join_is_not_refused_because_the_table_has_changed_but_its_signature_serves_once(site):
    table = site.open(["ann", "open", "open", "open"])
    ann, bo = table.people[0], site.player("bo")
    body = signed_join(table, bo, 1)
    ok(join(table, ann, {}))
    ok(join(table, bo, body))
    ok(bo.delete(f"{table.path}/seats/me"))
    assert is_refused(site, lambda: join(table, bo, body))
    assert is_refused(site, lambda: join(table, bo, {"seed": "a seed", "signed": signed_join(table, bo, 1)["signed"]}))
    ok(join(table, bo, signed_join(table, bo, 1, "a new seed")))


SPOILED = [
    lambda signed: signed | {"seen": signed["seen"] - 1},
    lambda signed: signed | {"seen": signed["seen"] + 1},
    lambda signed: signed | {"seen": 10**19},
    lambda signed: signed | {"seen": True},
    lambda signed: signed | {"key": PlayerKey("another").public},
    lambda signed: signed | {"key": signed["key"].upper()},
    lambda signed: signed | {"signature": signed["signature"][2:]},
    lambda signed: signed | {"signature": unreduced(signed["signature"])},
    lambda signed: signed | ANY_MESSAGE,
    lambda signed: signed | {"more": 1},
    lambda signed: {},
    lambda signed: [],
    lambda signed: None,
]


@pytest.mark.parametrize("route", ["seats", "moves", "resign"])
def test_a_bad_signature_is_refused_and_stores_nothing(site, route):
    table = site.open(["ann", "bo", *BOTS]) if route == "seats" else started(site)
    ann = table.people[0]
    make = {"seats": lambda *who: signed_join(*who, 0), "moves": signed_move, "resign": signed_resignation}[route]
    body, path = make(table, ann), f"{table.path}/{route}"
    for spoil in SPOILED:
        spoiled = body | {"signed": spoil(body["signed"])}
        assert is_refused(site, lambda spoiled=spoiled: ann.post(path, spoiled)), spoiled
    ok(ann.post(path, body))
    stored = site.events_stored()
    ok(ann.post(path, body | {"signed": body["signed"] | ANY_MESSAGE}))
    assert site.events_stored() == stored


def test_a_move_may_be_signed_on_any_entry_since_its_decision_opened(site):
    table = started(site, ["ann", "bo", "cy", "di"])
    ann, bo, cy, di = table.people
    opening, before = table.view()["receipt"], table.view(at=5)["receipt"]
    assert is_refused(site, lambda: table.move(ann, signed_move(table, ann, before)))
    between = ok(table.move(ann, signed_move(table, ann)))["view"]["receipt"]
    ok(table.move(bo, signed_move(table, bo, opening)))
    ok(table.move(cy, signed_move(table, cy, between)))
    site.restart(down_for=600)
    ok(table.move(di, signed_move(table, di)))
    assert audit(table.resign(ann, bo, cy).record()).ok


def test_a_signed_action_must_be_in_its_stored_form(site):
    table = started(site)
    ann = table.people[0]
    move = signed_move(table, ann)
    typed = move["action"] | {"cards": move["action"]["cards"][::-1]}
    assert is_refused(site, lambda: table.move(ann, signed_move(table, ann, action=typed)))
    assert is_refused(site, lambda: table.move(ann, move | {"action": typed}))


def test_only_its_own_player_is_shown_a_signature_until_the_end(site):
    table = site.open(["ann", "open", "cy", "bot:basic"], options=ONE_HAND)
    (ann, cy), gone, bo = table.people, site.player("gone"), site.player("bo")
    ok(join(table, gone, signed_join(table, gone, 1)))
    ok(gone.delete(f"{table.path}/seats/me"))
    for seat, person in enumerate([ann, bo, cy]):
        ok(join(table, person, signed_join(table, person, seat)))
    ok(table.move(ann, signed_move(table, ann)))
    ok(bo.post(f"{table.path}/resign", signed_resignation(table, bo)))
    keys = {name: PlayerKey(name).public for name in ("ann", "bo", "cy", "gone")}

    def shown(caller, **query):
        stream = caller.stream(f"{table.path}/entries", **query)
        streamed = [next_event(stream) for _ in range(table.view()["n"])]
        stream.close()
        assert streamed == table.feed(caller, **query)
        text = json.dumps([streamed, table.view(caller), table.view(caller, at=2)])
        return {name: text.count(key) for name, key in keys.items() if key in text}

    assert [shown(caller) for caller in (ann, bo, cy, gone, site.anyone)] == [{"ann": 2}, {"bo": 2}, {"cy": 1}, {}, {}]
    table.resign(ann, cy)
    assert shown(site.anyone, seat="all") == {"ann": 2, "bo": 2, "cy": 1, "gone": 1}


def test_the_servers_audit_leaves_a_strong_bot_to_the_explanation(site):
    table = started(site, ["ann", "bot:strong", *BOTS])
    ann = table.people[0]
    site.work()
    ok(ann.post(f"{table.path}/resign", signed_resignation(table, ann)))
    entries = table.record()["entries"]
    assert ok(ann.get(f"{table.path}/audit"))["bots"] == {"checked": 2, "unchecked": 1}
    told = [ok(ann.get(f"{table.path}/entries/{entry['n']}/explanation")) for entry in entries]
    assert {(one["bot"]["maker"], one["bot"]["same"]) for one in told if one["bot"]} == {
        ("hearts/strong/3", True),
        ("hearts/basic/1", True),
        ("hearts/random/1", True),
    }
    signer = {"key": PlayerKey("ann").public, "good": True, "signed_join": True}
    assert [one["signed"] for one in told if one["signed"]] == [signer | {"seen": 1}, signer | {"seen": 6}]


def test_records_and_exports_are_ascii(site):
    table = started(site)
    ann, bo = table.people
    ok(ann.send("PATCH", "/v1/me", {"name": "𠮷田é"}))
    table.resign(ann, bo)
    record, export = ann.get(f"{table.path}/record"), ann.get("/v1/me/records")
    assert (record.data.isascii(), export.data.isascii(), export.json) == (True, True, [record.json])
    assert (audit(record.json).ok, record.json["names"][0], record.json["entries"][1]["seed"]) == (
        True,
        "𠮷田é",
        "種 0",
    )
