import pytest
import sqlalchemy as sa

from service.application import limits
from service.storage.schema import dispute_words, sign_ups
from tests.service.api.kit import PASSWORD, allowed, everything_stored
from tests.support.site import Caller, Site, ok, problem, together

KEY = {"Idempotency-Key": "4f1c9a7be2d05836c1aa90e7d3b2f648"}
REUSED = (409, "idempotency_key_reused")
ZOE = {"name": "Zoë", "password": PASSWORD}
REQUESTS = {
    "sign-up": ("/v1/players", ZOE, [{"name": "Zoë"}, ZOE | {"name": "Zed"}], limits.SIGN_UPS),
    "table": ("/v1/tables", {"game": "boss", "seats": ["me", "open"]}, [{"game": "nile"}], limits.NEW_TABLES),
    "chat": ("{}/chat", {"text": "hi"}, [{"text": "ho"}], limits.CHAT_LINES),
    "dispute": ("{}/disputes", {"reason": "No."}, [{"reason": "Yes."}, {"reason": "No.", "n": 1}], limits.DISPUTES),
}


def sign_up(site, body=ZOE, headers=KEY):
    return site.anyone.post("/v1/players", body, headers)


@pytest.mark.parametrize("kind", REQUESTS)
def test_a_retry_gets_the_first_answer_and_spends_no_limit(site, kind):
    path, body, others, rate = REQUESTS[kind]
    path, ann = path.format(site.start().path), site.player("ann")
    first = ok(ann.post(path, body, KEY))
    site.restart()
    for _ in range(allowed(rate)):
        site.service.operations.limits.spend(rate, "127.0.0.1" if kind == "sign-up" else ann.id)
    site.service.operations.installation.allow_sign_up(False)
    before = everything_stored(site)
    assert ok(ann.post(path, body, KEY)) == first
    assert [problem(ann.post(path, other, KEY)) for other in others] == [REUSED] * len(others)
    assert everything_stored(site) == before


@pytest.mark.parametrize("kind", REQUESTS)
def test_of_requests_with_one_key_that_race_in_two_processes_one_counts(site, settings, kind):
    path, body, others, _ = REQUESTS[kind]
    path, ann = path.format(site.start().path), site.player("ann")
    with Site(settings, site.clock) as other:
        calls = [(caller, sent) for sent in (body, others[-1]) for caller in (ann, ann.on(other))]
        answers = together(*[lambda caller=caller, sent=sent: caller.post(path, sent, KEY) for caller, sent in calls])
    won, lost = sorted([answers[:2], answers[2:]], key=lambda pair: pair[0].status_code)
    assert ok(won[0]) == ok(won[1])
    assert problem(lost[0]) == problem(lost[1]) == REUSED


def test_a_key_belongs_to_one_player_at_one_table(site):
    tables = [site.start(), site.start()]
    for table in tables:
        lines = [ok(person.post(f"{table.path}/chat", {"text": "hi"}, KEY)) for person in table.people[:2]]
        assert [line["n"] for line in lines] == [1, 2]
    filed = {ok(p.post(f"{t.path}/disputes", {"reason": "No."}, KEY))["id"] for t in tables for p in t.people[:2]}
    assert len(filed) == 4


def test_a_dispute_that_was_cut_off_after_its_words_were_stored_is_filed_by_the_retry(site):
    table, ann = site.start(), site.player("ann")
    dispute = site.service.operations.installation.derived_id("dispute", ann.id, table.id, KEY["Idempotency-Key"])
    with site.service.database.writing() as db:
        db.execute(dispute_words.insert().values(id=dispute, player=ann.id, text="No."))
    assert problem(ann.post(f"{table.path}/disputes", {"reason": "Yes."}, KEY)) == REUSED
    assert ok(ann.post(f"{table.path}/disputes", {"reason": "No."}, KEY))["id"] == dispute


def test_a_sign_ups_key_is_long_and_neither_it_nor_its_token_is_stored(site):
    assert "Idempotency-Key" in sign_up(site, headers={"Idempotency-Key": "x" * 21}).json["errors"]
    zoe = Caller(site, **ok(sign_up(site)))
    assert ok(zoe.get("/v1/me"))["scope"] == "account"
    stored = everything_stored(site)
    assert [secret for secret in (KEY["Idempotency-Key"], zoe.token[5:], PASSWORD) if secret in stored] == []


def test_a_retried_sign_up_revives_neither_a_revoked_token_nor_a_deleted_account(site):
    zoe = Caller(site, **ok(sign_up(site)))
    device = Caller(site, **ok(site.anyone.post("/v1/tokens", ZOE)))
    ok(device.send("PATCH", "/v1/me", {"password": "another one", "current_password": PASSWORD}))
    assert problem(sign_up(site)) == problem(zoe.get("/v1/me")) == (401, "unauthenticated")
    device.delete("/v1/me")
    assert problem(sign_up(site)) == (409, "name_taken")


def test_a_sign_ups_key_works_for_a_day_and_is_then_purged(site):
    first = ok(sign_up(site))
    site.pass_time(86399)
    assert ok(sign_up(site)) == first
    site.pass_time(1)
    assert problem(sign_up(site)) == (409, "name_taken")
    assert ok(sign_up(site, {"name": "Zed"}))["id"] != first["id"]
    site.pass_time(86400)
    site.work()
    with site.service.database.reading() as db:
        assert db.scalar(sa.select(sa.func.count()).select_from(sign_ups)) == 0
    assert ok(Caller(site, **first).get("/v1/me"))


def invite(host, name):
    return host.post("/v1/tables", {"game": "boss", "seats": ["me", f"@{name}"]}, KEY)


@pytest.mark.parametrize("change", [("PATCH", "/v1/me", {"name": "Robert"}), ("DELETE", "/v1/me")])
def test_a_retry_gives_the_table_after_the_invited_player_has_given_up_their_name(site, change):
    ann, bo = site.player("ann"), site.player("bo")
    first = ok(invite(ann, "bo"))
    assert bo.send(*change).status_code < 300
    assert ok(invite(ann, "bo"))["id"] == first["id"]


def test_the_same_key_with_another_name_does_not_give_the_table(site):
    ann, _, cy = map(site.player, ["ann", "bo", "cy"])
    ok(invite(ann, "bo"))
    assert problem(invite(ann, "cy")) == (409, "idempotency_key_reused")
    ok(cy.send("PATCH", "/v1/me", {"name": "Cyrus"}))
    assert [problem(invite(ann, name)) for name in ("cy", "nobody at all")] == [(400, "malformed")] * 2
