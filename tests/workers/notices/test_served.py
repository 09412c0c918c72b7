"""Webhooks under a real `kifu serve`, and so under Celery."""

import httpx
import pytest
from standardwebhooks import Webhook

from tests.support.live import signed_up
from tests.support.programs import Kifu
from tests.support.receiver import Receiver, drip, status
from tests.support.site import eventually
from tests.workers.notices.kit import HOOKS

BLITZ = {"game": "outlaws", "clock": {"per_move": 2, "on_timeout": "forfeit"}}


@pytest.fixture
def kifu(tmp_path):
    with Kifu("serve", data=tmp_path / "data", webhook_addresses="any", log_level="debug") as server:
        yield server


def player_with_hook(kifu, name, receiver):
    player = signed_up(kifu.url, name)
    return player, player.post(HOOKS, json={"url": receiver.url}).json()["secret"]


def test_a_dripping_receiver_holds_up_no_bot_timeout_other_webhook_or_shutdown(kifu, receiver):
    with Receiver() as dripping:
        dripping.answer = drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        bo, _ = player_with_hook(kifu, "bo", dripping)
        ann, secret = player_with_hook(kifu, "ann", receiver)
        for _ in range(40):
            bo.post("/v1/tables", json={"game": "outlaws"}).raise_for_status()
        eventually(lambda: dripping.received)
        table = ann.post("/v1/tables", json=BLITZ).json()["id"]
        eventually(lambda: "ended" in receiver.events)
        ended = [Webhook(secret).verify(got.body, got.headers) for got in receiver.received][-1]
        assert (ended["data"]["table"], ended["data"]["result"]["reason"]) == (table, "forfeited")
        assert "bot" in [entry.get("by") for entry in ann.get(f"/v1/tables/{table}/entries").json()["items"]]
        assert (dripping.connections, dripping.hung_up_on.is_set()) == (1, False)
        assert (kifu.stop(), "error" in kifu.log.lower()) == (0, False), kifu.log


def test_a_retry_outlives_a_kill_and_no_url_or_secret_is_logged(kifu, receiver):
    receiver.answer = status(500, "a line that is no header")
    ann, secret = player_with_hook(kifu, "ann", receiver)
    ann.post("/v1/tables", json={"game": "outlaws"}).raise_for_status()
    eventually(lambda: ann.get(HOOKS).json()["items"][0]["last_failure"])
    kifu.kill()
    receiver.answer, tried = status(204), len(receiver.received)
    kifu.start()
    eventually(lambda: len(receiver.received) > tried)
    assert len(set(receiver.ids)) == 1
    assert "add_webhook" in kifu.log
    assert not any(private in kifu.log for private in (secret.removeprefix("whsec_"), "private-path"))


def test_mail_and_a_push_go_out_with_links_to_the_port_that_was_taken(tmp_path, mail, phone):
    settings = {"smtp_url": mail.url, "mail_from": "kifu@kifu.example", "webhook_addresses": "any"}
    with (
        Kifu("serve", data=tmp_path / "data", log_level="debug", **settings) as kifu,
        signed_up(kifu.url, "ann") as ann,
    ):
        ann.put("/v1/me/email", json={"address": "ann@players.example"}).raise_for_status()
        code = eventually(lambda: mail.received)[0].code
        ann.post("/v1/me/email/confirm", json={"code": code}).raise_for_status()
        ann.put("/v1/me/push", json=phone.subscription).raise_for_status()
        for channel in ("email", "push"):
            ann.post(f"/v1/me/{channel}/test").raise_for_status()
        eventually(lambda: mail.received[1:] and phone.received)
        assert phone.messages[0]["url"] == f"{kifu.url}/#/account"
        link = mail.received[1].message["List-Unsubscribe"].strip("<>")
        assert link.startswith(kifu.url)
        httpx.post(link, data={"List-Unsubscribe": "One-Click"}, trust_env=False).raise_for_status()
        assert not ann.get("/v1/me/email").json()["enabled"]
        assert "public_url_not_set" in kifu.log
        assert not any(private in kifu.log for private in ("players.example", code, link[-32:], "private-path"))
