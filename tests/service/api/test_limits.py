from pathlib import Path

import pytest

from domain.games import GAMES
from domain.table.entries import KeptSeat, OpenSeat
from domain.table.seating import Terms
from service.application import limits
from service.settings import Settings
from tests.service.api.kit import allowed
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, ok, problem, together
from tests.support.tournaments import Cup, sit

BOTS = {"game": "hearts", "seats": ["bot:random"] * 4, "options": ONE_HAND}


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path)


def guess(site, address="192.0.2.1", forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return site.anyone.post(
        "/v1/tokens", {"name": "ann", "password": "guess"}, headers, environ_base={"REMOTE_ADDR": address}
    )


def use_up_guesses(site, **source):
    assert {guess(site, **source).status_code for _ in range(allowed(limits.PASSWORD_TRIES))} == {401}


def assert_limited(answer):
    assert problem(answer) == (429, "rate_limited")
    assert int(answer.headers["Retry-After"]) >= 1


def test_sign_ups_are_limited_for_each_address(site):
    for number in range(allowed(limits.SIGN_UPS)):
        site.player(f"p{number}")
    assert_limited(site.anyone.post("/v1/players", {"name": "one more"}))
    assert ok(site.anyone.post("/v1/players", {"name": "one more"}, environ_base={"REMOTE_ADDR": "192.0.2.9"}))


def test_a_forwarded_header_is_ignored_unless_a_proxy_is_configured(site):
    use_up_guesses(site)
    assert_limited(guess(site, forwarded="198.51.100.7"))


def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(settings):
    with Site(settings, proxies=1) as site:
        use_up_guesses(site, forwarded="198.51.100.7")
        assert_limited(guess(site, forwarded="203.0.113.5, 198.51.100.7"))
        assert guess(site, forwarded="198.51.100.8").status_code == guess(site, forwarded="junk").status_code == 401


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("198.51.100.7:4711", "198.51.100.7", "198.51.100.8:4711"),
        ("[2001:db8::1]:4711", "[2001:db8::2]", "[2001:db8:0:1::1]:4711"),
    ],
)
def test_a_port_in_a_forwarded_address_is_ignored(settings, first, same, other):
    with Site(settings, proxies=1) as site:
        use_up_guesses(site, forwarded=first)
        assert (guess(site, forwarded=same).status_code, guess(site, forwarded=other).status_code) == (429, 401)
        # It must not get the proxy's own allowance.
        assert problem(site.anyone.get("/v1/games", {"X-Forwarded-For": ""})) == (400, "malformed")


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("2001:db8::1", "2001:db8::ffff", "2001:db8:0:1::1"), ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2")],
)
def test_one_subscriber_has_one_allowance(site, first, same, other):
    use_up_guesses(site, address=first)
    assert (guess(site, same).status_code, guess(site, other).status_code) == (429, 401)


def test_chat_is_limited_and_moves_never_are(site):
    table = site.start()
    ann = table.people[0]
    for _ in range(allowed(limits.CHAT_LINES)):
        ok(ann.post(f"{table.path}/chat", {"text": "hi"}))
    assert_limited(ann.post(f"{table.path}/chat", {"text": "hi"}))
    ok(table.move(ann))


@pytest.mark.parametrize(
    ("rate", "method", "path", "body"),
    [
        (limits.NEW_TOKENS, "POST", "/v1/me/tokens", None),
        (limits.NEW_NAMES, "PATCH", "/v1/me", {"name": "Bob"}),
        (limits.NEW_TABLES, "POST", "/v1/tables", {"game": "boss"}),
        (limits.SEAT_CHANGES, "DELETE", "/v1/tables/{}/seats/me", None),
        (limits.EXPORTS, "GET", "/v1/me/records", None),
        (limits.WEBHOOK_STARTS, "POST", "/v1/me/webhooks", {"url": "https://receiver.example/hook"}),
    ],
)
def test_the_last_of_an_allowance_is_given_and_the_next_refused(site, rate, method, path, body):
    path, bo = path.format(site.open().id), site.player("bo")
    for _ in range(allowed(rate) - 1):
        site.service.operations.limits.spend(rate, bo.id)
    ok(bo.send(method, path, body))
    assert_limited(bo.send(method, path, {"name": "Rob"} if rate is limits.NEW_NAMES else body))


def test_running_tables_of_bots_are_limited_even_when_asked_for_at_once(site):
    ann = site.player("ann")
    answers = together(*[lambda: ann.post("/v1/tables", BOTS)] * (limits.BOT_TABLES.allowed + 3))
    assert sum(answer.status_code == 201 for answer in answers) == limits.BOT_TABLES.allowed
    assert_limited(ann.post("/v1/tables", BOTS))
    ok(ann.post("/v1/tables", {"game": "hearts"}))
    site.work()
    ok(ann.post("/v1/tables", BOTS))


def test_unfinished_tables_are_limited_but_invitations_take_no_room(site):
    ann, bo, boss = site.player("ann"), site.player("bo"), GAMES["boss"]
    terms, key = Terms(boss, boss.options(), (KeptSeat(bo.id), OpenSeat())), site.service.operations.keys.current()
    for number in range(limits.OPEN_TABLES.allowed):
        last = site.service.tables.open(f"00000000-0000-4000-8000-{number:012}", ann.id, terms, key, sit=False)
    elsewhere = site.open(["bo", "open"], "boss")
    assert_limited(ann.post("/v1/tables", {"game": "boss"}))
    assert_limited(ann.post(f"{elsewhere.path}/seats"))
    sit(Cup(site, ["ann", "bo"]).start().tables()[0], ann)
    ok(ann.delete(f"/v1/tables/{last.id}"))
    ok(ann.post(f"{elsewhere.path}/seats"))


def test_every_limit_can_be_lifted(settings):
    with Site(settings, rate_limits=False) as site:
        use_up_guesses(site)
        assert guess(site).status_code == 401
        assert all(ok(site.player("ann").post("/v1/tables", BOTS)) for _ in range(limits.BOT_TABLES.allowed + 1))


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[3] / "docs" / "limits.md").read_text(encoding="utf-8")
    declared = [limit for limit in vars(limits).values() if isinstance(limit, limits.Rate | limits.Quota)]
    assert [limit for limit in declared if f"| {limit.what} | {limit.allowed} |" not in page] == []
