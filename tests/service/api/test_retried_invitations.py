import pytest

from tests.support.site import ok, problem

KEY = {"Idempotency-Key": "one table"}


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
