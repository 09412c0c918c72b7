"""The webhook routes. No worker runs here, so no URL is ever called."""

from functools import partial

import pytest

from tests.support.site import ok, problem, together
from tests.workers.notices.kit import HOOKS, rows, switch

URL = {"url": "https://bot.example/hook"}
BAD_URLS = {
    "": "https://",
    "bot.example/hook": "https://",
    "file:///etc/hosts": "https://",
    "https://": "valid host",
    "https:///hook": "valid host",
    "https://bot..example/": "valid host",
    "https://[::1/": "valid host",
    "https://bot.example:0/": "port",
    "https://bot.example:65536/": "port",
    "https://" + "a" * 64 + ".example/": "valid host",
    "https://me:word@bot.example/": "password",
    "https://bot.example/a\r\nX-Sent: 1": "control character",
    "https://bot.example/\0": "control character",
    "https://bot.example\\@other.example/": "backslash",
    "https://bot.example/" + "a" * 2000: "2000",
    "https://bot.example/" + "я" * 400: "2000",
    "http://127.0.0.1:9000/": "KIFU_WEBHOOK_ADDRESSES",
}


def test_the_secret_is_shown_once(site):
    made = site.player("ann").post(HOOKS, URL)
    hook = made.json
    assert (made.status_code, hook.pop("secret")[:6], hook["enabled"], len(hook["events"])) == (201, "whsec_", True, 4)
    assert ok(site.player("ann").get(HOOKS)) == {"items": [hook], "next": None}
    assert ok(switch(site, hook, on=False)) == hook | {"enabled": False}


def test_a_bad_url_is_refused_with_its_fault_and_nothing_is_stored(site):
    for url, fault in BAD_URLS.items():
        answer = site.player("ann").post(HOOKS, {"url": url})
        assert problem(answer) == (400, "malformed"), url
        assert fault in answer.json["errors"]["url"][0], url
    assert rows(site, "channels") == 0


@pytest.mark.parametrize("body", [{}, {"url": 1}, URL | {"events": []}, URL | {"events": ["x"]}, URL | {"secret": "x"}])
def test_a_request_of_the_wrong_shape_is_refused(site, body):
    assert problem(site.player("ann").post(HOOKS, body)) == (400, "malformed")


def test_events_are_taken_in_any_case_and_kept_once(site):
    hook = ok(site.player("ann").post(HOOKS, URL | {"events": ["Table.Ended", "table.turn", "TABLE.TURN"]}))
    assert hook["events"] == ["table.turn", "table.ended"]


def test_a_webhook_is_its_owners_alone(site):
    hook, bo = ok(site.player("ann").post(HOOKS, URL)), site.player("bo")
    assert ok(bo.get(HOOKS))["items"] == []
    assert problem(bo.delete(f"{HOOKS}/{hook['id']}")) == (404, "not_found")
    assert problem(switch(site, hook, on=False, name="bo")) == (404, "not_found")
    assert problem(site.anyone.get(HOOKS)) == (401, "unauthenticated")
    assert ok(site.player("ann").get(HOOKS))["items"][0]["enabled"]


def test_the_quota_holds_against_requests_at_the_same_instant_and_deleting_makes_room(site):
    ann = site.player("ann")
    answers = sorted(together(*[partial(ann.post, HOOKS, URL)] * 8), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [201] * 5 + [429] * 3
    assert "Delete one" in answers[-1].json["detail"]
    assert ann.delete(f"{HOOKS}/{answers[0].json['id']}").status_code == 204
    assert ann.post(HOOKS, URL).status_code == 201


def test_the_list_comes_in_pages(site):
    ann = site.player("ann")
    made = {ok(ann.post(HOOKS, URL))["id"] for _ in range(3)}
    first = ok(ann.get(HOOKS, limit=2))
    rest = ok(ann.get(HOOKS, cursor=first["next"]))
    assert (sorted(hook["id"] for hook in first["items"] + rest["items"]), rest["next"]) == (sorted(made), None)
