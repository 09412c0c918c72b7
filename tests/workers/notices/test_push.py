import shutil

import pytest

from domain.canonical import SECOND
from service.settings import Settings
from tests.support.disputes import kifu
from tests.support.push_receiver import PushReceiver, signed_claims
from tests.support.receiver import status
from tests.support.site import Caller, Site, ok, problem
from tests.workers.notices.kit import DAY, after, rows, soon, start_for_two

PUSH = "/v1/me/push"


def push_key(site):
    return ok(site.anyone.get("/v1/notices"))["push_key"]


def test_a_turn_is_encrypted_for_the_browser_and_signed_with_the_servers_key(site, phone, mail):
    phone.subscribe(site.player("bo"))
    table = start_for_two(site)
    after(site, 15)
    ((message,), (request,)) = phone.messages, phone.received
    assert message == {
        "id": message["id"],
        "type": "table.turn",
        "table": table.id,
        "title": "Your turn in Outlaws",
        "body": "Your turn in Outlaws with ann. You have 71 hours, until Fri 8 Jan 10:00 UTC.",
        "url": f"https://kifu.example/#/tables/{table.id}",
    }
    assert signed_claims(request, push_key(site)) == {
        "aud": f"http://127.0.0.1:{phone.server_port}",
        "sub": "https://kifu.example",
        "exp": site.clock() // SECOND + DAY // 2,
    }
    assert (request.headers["Content-Encoding"], int(request.headers["TTL"])) == ("aes128gcm", 3 * DAY - 15)
    assert table.id.replace("-", "") not in str(request.headers).replace("-", "")


@pytest.mark.parametrize("code", [404, 410])
def test_a_subscription_that_the_push_service_has_dropped_is_deleted(site, phone, code):
    phone.subscribe(site.player("ann"))
    phone.answer = status(code)
    start_for_two(site), soon(site), after(site, 2.5 * DAY)
    assert (len(phone.received), rows(site, "channels"), rows(site, "deliveries")) == (1, 0, 0)


def test_a_push_that_fails_is_tried_again(site, phone):
    phone.subscribe(bo := site.player("bo"))
    phone.answer = status(503)
    start_for_two(site), soon(site)
    assert ok(bo.get(PUSH))["last_failure"] == "It answered 503."
    phone.answer = status(201)
    soon(site), soon(site)
    assert phone.ids == [phone.ids[0]] * 2


@pytest.mark.parametrize("how", ["unsubscribing", "revoking", "a new password", "deleting the account"])
def test_pushes_end_with_the_devices_token_and_other_devices_keep_theirs(site, phone, how):
    laptop = site.player("bo", password="correct horse")
    signed_in = ok(site.anyone.post("/v1/tokens", {"name": "bo", "password": "correct horse"}))
    device = Caller(site, **signed_in)
    with PushReceiver() as other:
        phone.subscribe(device), other.subscribe(laptop)
        start_for_two(site), site.work()
        change = {"password": "battery staple", "current_password": "correct horse"}
        answer = {
            "unsubscribing": lambda: device.delete(PUSH),
            "revoking": lambda: laptop.delete(f"/v1/me/tokens/{signed_in['token_id']}"),
            "a new password": lambda: laptop.send("PATCH", "/v1/me", change),
            "deleting the account": lambda: laptop.delete("/v1/me"),
        }[how]()
        soon(site)
        assert answer.status_code < 300
        assert (phone.events, other.events) == ([], [] if how == "deleting the account" else ["turn"])


def test_subscribing_again_loses_and_repeats_nothing(site, phone):
    phone.subscribe(bo := site.player("bo"))
    start_for_two(site), site.work()
    phone.subscribe(bo), soon(site), phone.subscribe(bo), soon(site)
    assert phone.events == ["turn"]


def test_a_shared_browser_gets_only_the_notices_of_whoever_subscribed_last(site, phone):
    phone.subscribe(site.player("ann")), phone.subscribe(site.player("bo"))
    start_for_two(site), soon(site)
    assert [message["body"][:29] for message in phone.messages] == ["Your turn in Outlaws with ann"]
    assert problem(site.player("ann").get(PUSH)) == (404, "not_found")


def test_a_test_goes_at_once(site, phone):
    phone.subscribe(ann := site.player("ann"))
    assert ann.post(f"{PUSH}/test").status_code == 204
    site.work()
    assert [(message["type"], message["table"]) for message in phone.messages] == [("test", None)]


def test_a_bad_subscription_is_refused_by_its_field(settings, phone):
    good, keys = phone.subscription | {"endpoint": "https://push.example/a"}, phone.subscription["keys"]
    bad = [
        ("endpoint", {"endpoint": phone.url}),
        ("endpoint", {"endpoint": phone.url.replace("http", "https")}),
        ("endpoint", {"endpoint": "http://push.example/a"}),
        ("keys.p256dh", {"keys": keys | {"p256dh": "B" + "A" * 86}}),
        ("keys.p256dh", {"keys": keys | {"p256dh": ""}}),
        ("keys.auth", {"keys": keys | {"auth": "AAAA"}}),
        ("keys.auth", {"keys": keys | {"auth": "é!"}}),
    ]
    # No worker runs here, so no address is called.
    with Site(settings) as site:
        for field, change in bad:
            assert list(site.player("ann").put(PUSH, good | change).json["errors"]) == [field], change
        assert rows(site, "channels") == 0
        assert ok(site.player("ann").put(PUSH, good))["enabled"]


def test_the_address_guard_applies_at_each_push(site, phone):
    phone.subscribe(bo := site.player("bo"))
    start_for_two(site), site.pass_time(60)
    with Site(site.settings, site.clock, webhook_addresses="public") as guarded:
        guarded.work()
    assert (phone.connections, ok(bo.get(PUSH))["last_failure"]) == (0, "Its host has no public address.")


def test_each_installation_makes_its_own_key_and_a_backup_has_it(tmp_path):
    with Site(Settings(tmp_path / "first")) as first, Site(Settings(tmp_path / "second")) as second:
        key = push_key(first)
        assert key != push_key(second)
        assert kifu(first, "backup", str(tmp_path / "backup")).exit_code == 0
    with Site(Settings(shutil.copytree(tmp_path / "backup", tmp_path / "restored"))) as restored:
        assert push_key(restored) == key
