"""Channels and deliveries outlast an upgrade, a transfer, and a time in which their game is not installed."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

from benchmarks.rig.kifu import ROOT
from domain.canonical import stamp
from domain.games import game_hidden
from service.process.transfer import transfer
from service.settings import Settings
from tests.support.clock import TestClock
from tests.support.disputes import overrule
from tests.support.push_receiver import signed_claims
from tests.support.site import Caller, Site, ok
from tests.workers.notices.kit import HOOKS, HOUR, after, soon, start_for_two

RELEASE = ROOT / "tests" / "released" / "0.1.0"


def test_a_webhook_of_the_first_release_gets_the_events_that_it_got(tmp_path, receiver):
    known = json.loads((RELEASE / "known.json").read_text())
    with closing(sqlite3.connect(shutil.copyfile(RELEASE / "kifu.db", tmp_path / "kifu.db"))) as copy, copy:
        copy.execute("UPDATE webhooks SET url = ?", [receiver.url])
    with Site(Settings(tmp_path), TestClock(stamp(known["now"])), webhook_addresses="any") as site:
        site.players = {player["name"]: Caller(site, **player) for player in known["players"]}
        (hook,) = ok(site.player("ann").get(HOOKS))["items"]
        ok(site.player("ann").send("PATCH", f"{HOOKS}/{hook['id']}", {"enabled": True}))
        table = start_for_two(site, clock={"per_move": 4 * HOUR})
        site.work(), after(site, 3 * HOUR)
        overrule(table.resign(site.player("bo")), "void"), soon(site)
    told = [got.json for got in receiver.received if got.json["data"]["table"] == table.id]
    assert hook["format"] == "signed"
    assert [(message["type"], list(message["data"])[4:]) for message in told] == [
        ("table.turn", ["decision", "deadline"]),
        ("table.deadline_near", ["decision", "deadline"]),
        ("table.ended", ["status", "result"]),
    ]


def test_what_the_first_release_had_yet_to_deliver_is_sent_once_under_the_same_id(tmp_path, receiver):
    known = json.loads((RELEASE / "known.json").read_text())
    clock = TestClock(stamp(known["now"]))
    for name in ("read", "upgraded"):
        (tmp_path / name).mkdir()
        shutil.copyfile(RELEASE / "kifu.db", tmp_path / name / "kifu.db")
    with Site(Settings(tmp_path / "read"), clock) as site:
        ann = next(Caller(site, **player) for player in known["players"] if player["name"] == "ann")
        table_id = ok(ann.get("/v1/me/tables", turn="mine"))["items"][0]["id"]
        decision = ok(ann.get(f"/v1/tables/{table_id}"))["decision"]["id"]
    with closing(sqlite3.connect(tmp_path / "upgraded" / "kifu.db")) as copy, copy:
        ((hook,),) = copy.execute("UPDATE webhooks SET url = ?, enabled = 1 RETURNING id", [receiver.url])
        message_id = "msg_" + hashlib.sha256(f"{hook} {table_id} table.turn {decision}".encode()).hexdigest()[:32]
        copy.execute(
            "INSERT INTO deliveries (id, webhook, table_id, n, at, tries) VALUES (?, ?, ?, ?, ?, 1)",
            [message_id, hook, table_id, decision, known["now"]],
        )
    with Site(Settings(tmp_path / "upgraded"), clock, webhook_addresses="any") as site:
        site.work(), soon(site)
    assert [got.json["type"] for got in receiver.received if got.headers["webhook-id"] == message_id] == ["table.turn"]


def test_a_transfer_keeps_the_push_key_the_channels_and_what_waits(tmp_path, postgres_settings, phone, mail):
    settings = Settings(tmp_path / "data", webhook_addresses="any", **mail.settings)
    with Site(settings) as site:
        key = ok(site.anyone.get("/v1/notices"))["push_key"]
        phone.subscribe(site.player("bo")), mail.subscribe(site.player("bo"))
        table = start_for_two(site)
        site.work()
    transfer(moved := replace(settings, database_url=postgres_settings.database_url))
    with Site(moved, site.clock) as site:
        soon(site)
    assert (phone.events, [sent.tables for sent in mail.received]) == (["turn"], [[table.id]])
    assert signed_claims(phone.received[0], key)


def test_notices_wait_while_their_game_is_not_installed(site, phone):
    phone.subscribe(site.player("bo"))
    start_for_two(site, clock={"per_move": 4 * HOUR}), site.work()
    with game_hidden("outlaws"):
        site.restart(), after(site, 10 * HOUR)
    site.restart(), after(site, HOUR)
    assert phone.events == ["turn"]
    after(site, 2 * HOUR)
    assert phone.events == ["turn", "deadline_near"]
