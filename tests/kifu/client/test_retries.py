"""What the client sends again, and what it says when it cannot go on."""

import logging

import httpx
import pytest

from kifu.client import Client, ClientError, NoAnswer
from tests.kifu.client.wire import URL, answer_lost, refusal


def cut_short(send):
    return httpx.Response(200, headers={"Content-Type": "application/json"}, content=send().content[:-5])


def bad_gateway(send):
    send()
    return httpx.Response(502, html="<h1>Bad gateway</h1>")


def unreachable(send):
    raise httpx.ConnectError("Connection refused")


def limited(seconds):
    problem = {"status": 429, "code": "rate_limited", "title": "Too many requests", "detail": "Slow down."}
    headers = {"Content-Type": "application/problem+json", "Retry-After": str(seconds)}
    return lambda send: httpx.Response(429, headers=headers, json=problem)


@pytest.mark.parametrize("fault", [answer_lost, cut_short, bad_gateway])
def test_each_request_counts_once_and_is_sent_again_as_it_was(wire, fault):
    endings = ["/players", "/tables", "/seats", "/moves", "/chat", "/resign", "/disputes"]
    for ending in endings:
        wire.once("POST", ending, fault)
    wire.once("PUT", "/plan", fault)
    ann = wire.player("Ann")
    view = ann.open_table("hearts")
    view = ann.move(view, view["decision"]["legal"][0])
    ann.set_plan(view, [[{"type": "play", "card": "2c"}]])
    ann.say(view, "Hello")
    ann.resign(view)
    ann.file_dispute(view, "Unfair.")
    for sent in [*(wire.sent("POST", ending) for ending in endings), wire.sent("PUT", "/plan")]:
        assert (len(sent), len(set(sent))) == (2, 1)
    assert [len(list(made)) for made in (ann.tables(), ann.chat(view), ann.table_disputes(view))] == [1, 1, 1]
    assert ann.verify(view).proof.deal.proven


def test_a_request_that_would_count_twice_is_sent_again_only_if_it_had_no_effect(wire):
    ann = wire.player("Ann")
    for fault in (unreachable, limited(0), answer_lost):
        wire.once("POST", "/me/tokens", fault)
    with pytest.raises(NoAnswer, match="may have been carried out"):
        ann.add_token()
    assert (len(wire.sent("POST", "/me/tokens")), len(list(ann.tokens()))) == (3, 2)


def test_a_deletion_whose_answer_was_lost_is_no_error_but_a_second_one_is(wire):
    ann, bo = wire.player("Ann"), wire.player("Bo")
    table = ann.open_table("outlaws", ["me", "@bo"])
    wire.once("DELETE", "/seats/me", answer_lost)
    bo.leave(table)
    assert refusal(bo.leave, table) == (403, "not_seated")


def test_a_wait_that_is_longer_than_the_clients_patience_is_not_begun(wire):
    ann = wire.player("Ann")
    wire.once("POST", "/tables", limited(3600))
    assert refusal(ann.open_table, "hearts") == (429, "rate_limited")


def test_a_rate_limit_after_a_lost_answer_does_not_say_that_nothing_was_stored(wire):
    ann = wire.player("Ann")
    for fault in (answer_lost, limited(3600)):
        wire.once("POST", "/tables", fault)
    with pytest.raises(NoAnswer, match=r"rate_limited.*may have been carried out"):
        ann.open_table("hearts")
    assert len(list(ann.tables())) == 1


@pytest.mark.parametrize(
    ("answer", "saying"),
    [
        (httpx.Response(200, html="<h1>Welcome</h1>"), "is no Kifu server"),
        (httpx.Response(404, text="Not found"), "is no Kifu server"),
        (httpx.Response(301, headers={"Location": "https://kifu.test/v1/me"}), "redirects to"),
    ],
)
def test_an_address_that_is_not_kifus_is_named_at_once(wire, answer, saying):
    wire.once("GET", "/me", lambda send: answer)
    with pytest.raises(ClientError, match=saying):
        wire.client("token").me()
    assert len(wire.requests) == 1


@pytest.mark.parametrize("typed", [f" {URL}/ ", f"{URL}/v1/", "HTTP://KIFU.test:80", f"{URL}/#/tables"])
def test_an_address_has_one_spelling(typed):
    assert Client(typed).url == URL


@pytest.mark.parametrize("typed", ["kifu.test", "localhost:8000", "", "http://", "http://a:b@kifu.test", "http://a:b"])
def test_a_bad_address_is_refused(typed):
    with pytest.raises(ClientError, match="address is like"):
        Client(typed)


def test_a_token_may_be_pasted_from_a_file_and_is_never_shown(wire, caplog):
    token = wire.player("Ann").token
    ann = wire.client(f"\ufeff{token}\r\n", patience=0)
    with caplog.at_level(logging.DEBUG):
        view = ann.open_table("hearts")
        wire.once("GET", "/me", answer_lost)
        with pytest.raises(NoAnswer) as lost:
            ann.me()
    with pytest.raises(ClientError, match="token alone") as bad:
        wire.client(f"{token}\nX: é")
    stored = (ann.store.folder / "client.db").read_bytes().decode("latin-1")
    assert (view["you"], "HTTP Request" in caplog.text) == (0, True)
    assert token not in f"{ann!r} {vars(ann)!r} {caplog.text} {lost.value!r} {bad.value!r} {stored}"
