from service.application.limits import OPEN_INVITATIONS
from tests.support.site import Site, ok, problem, together

LIMITED = (429, "rate_limited")
A_DAY = 30


def invite(site, who, *invited):
    seats = ["me", *(f"@{site.player(name).name}" for name in invited)]
    return site.player(who).post("/v1/tables", {"game": "boss", "seats": seats})


def test_open_invitations_to_one_player_are_bounded_however_they_are_made(site):
    ann, bo = site.player("ann"), site.player("bo")
    waiting = site.open(["bo", "open"], "boss")
    answers = together(*[lambda: invite(site, "bo", "ann")] * (OPEN_INVITATIONS.allowed + 3))
    made = [answer.json for answer in answers if answer.status_code == 201]
    assert len(made) == OPEN_INVITATIONS.allowed
    assert problem(bo.put(f"{waiting.path}/seats/1", {"seat": "@ann"})) == LIMITED
    ok(bo.put(f"/v1/tables/{made[0]['id']}/seats/1", {"seat": "@ann"}))
    ok(invite(site, "bo", "cy"))
    ok(invite(site, "cy", "ann"))
    ok(ann.delete(f"/v1/tables/{made[0]['id']}/seats/me"))
    ok(invite(site, "bo", "ann"))


def test_cancelling_and_inviting_again_is_bounded_until_an_invitation_is_accepted(site):
    kept = ok(invite(site, "bo", "ann"))
    for _ in range(A_DAY - 1):
        ok(site.player("bo").delete(f"/v1/tables/{ok(invite(site, 'bo', 'ann'))['id']}"))
    assert {problem(invite(site, "bo", "cy", "ann")) for _ in range(A_DAY * 2)} == {LIMITED}
    ok(invite(site, "bo", "cy"))
    ok(site.player("ann").post(f"/v1/tables/{kept['id']}/seats"))
    ok(invite(site, "bo", "ann"))


def test_a_player_who_accepts_can_be_invited_without_end(site):
    for _ in range(A_DAY + 5):
        view = ok(invite(site, "bo", "ann"))
        ok(site.player("ann").post(f"/v1/tables/{view['id']}/seats"))


def test_invitations_leave_the_first_page_to_games_and_every_table_is_listed_once(settings):
    with Site(settings, rate_limits=False) as site:
        games, ann = {site.start(["ann", "cy"], "boss").id for _ in range(3)}, site.player("ann")
        invitations = []
        for number in range(40):
            site.pass_time(number % 2)
            invitations.append(ok(invite(site, "bo", "ann"))["id"])
        for cancelled in invitations[-10:]:
            ok(site.player("bo").delete(f"/v1/tables/{cancelled}"))
        for order in ("opened", "changed"):
            page = ok(ann.get("/v1/me/tables", limit=10, order=order))
            assert games < {row["id"] for row in page["items"]}
            assert page["items"][0]["invited"]

        listed, query = [], {}
        while query.get("cursor", True):
            page = ok(ann.get("/v1/me/tables", limit=10, **query))
            listed += [row["id"] for row in page["items"]]
            query = {"cursor": page["next"]}
            for row in page["items"]:
                if row["invited"]:
                    ok(ann.delete(f"/v1/tables/{row['id']}/seats/me"))
        assert sorted(listed) == sorted([*games, *invitations])
