import uuid
from functools import partial

import sqlalchemy as sa

from service.application.accounts.names import is_reserved, name_key
from service.storage.schema import name_claims, players
from tests.service.api.kit import PASSWORD, sign_in, sign_up
from tests.support.disputes import kifu
from tests.support.site import Caller, Site, ok, problem, together

TAKEN = (409, "name_taken")
DAY = 86400


def rename(player, name):
    return player.send("PATCH", "/v1/me", {"name": name})


def test_a_blank_name_is_refused(site):
    for name in ["\u2800", "\u2800 \u2800", "\U0001d159", "\u0301", "\u3164"]:
        assert "name" in sign_up(site, name).json["errors"]
        assert "name" in rename(site.player("ann"), name).json["errors"]


def test_a_name_that_looks_like_a_taken_one_is_refused(site):
    lookalikes = {
        "Anna": ["Ann\u0430", "\u0391NNA", "Anna\u2800", "\u0410nna"],
        "bill": ["biII", "BiII", "bi11"],
        "PAUL": ["PauI", "\u0420AUL"],
        "Tom": ["T0m", "Torn"],
        "coco": ["\u0441\u043e\u0441\u043e", "\u03f2oco"],
        "Zoë": ["Zo\u0451"],
        "علی\u200cرضا": ["علیرضا", "عليرضا"],
    }
    for name, others in lookalikes.items():
        ok(sign_up(site, name))
        for other in others:
            assert problem(sign_up(site, other)) == problem(rename(site.player("cy"), other)) == TAKEN, other


def test_ordinary_names_in_any_script_are_all_different(site):
    latin = "Mia Mla Ali All Lia Ila Zoe Zoë Seattle Young Mel Bot"
    others = "Вова Вера Иван Нина Σοφία Νίκος محمد أحمد דוד שרה प्रिया सीता 李 王 さくら 민준 지우 สมชาย Արամ ნინო ⠁⠃"
    for name in f"{latin} {others}".split():
        assert ok(sign_up(site, name))["name"] == name


def test_the_names_that_kifu_shows_are_reserved(site):
    table = site.open(["ann", "bo", "open", "bot:random", "bot:basic", "bot:strong"], "nile")
    ok(table.people[1].post(f"{table.path}/seats"))
    site.player("cy")
    shown = [seat["name"] for seat in table.view()["seats"][2:]]
    others = ["You", "Y0U", "me", "operator", "\u043eperator", "A former player", "Open seat", "Strong bot", "seat  10"]
    for name in shown + others:
        assert problem(sign_up(site, name)) == problem(rename(site.player("cy"), name)) == TAKEN, name
    assert kifu(site, "admin", "add-player", "Operator").exit_code == 1
    assert not is_reserved("Seat belt")


def test_a_change_of_letter_case_cannot_make_a_lookalike(site):
    site.player("All")
    assert problem(rename(site.player("Ali"), "AlI")) == TAKEN
    assert ok(rename(site.player("Ali"), "ali"))["name"] == "ali"


def test_names_from_before_these_rules_stay(site):
    names = {"bill": "BILL", "biII": "BIII", "operator": "Operator", "\u2800": "\u2800"}
    ids = {name: str(uuid.uuid4()) for name in names}
    with site.service.database.writing() as db:
        for name, player in ids.items():
            row = {"id": player, "name": name, "name_key": name_key(name), "operator": False, "created_at": 0}
            db.execute(players.insert().values(row))
    site.restart()
    assert problem(sign_up(site, "bi11")) == TAKEN
    for name, recased in names.items():
        player = Caller(site, token=site.service.accounts.tokens.issue(ids[name]).token)
        assert ok(player.send("PATCH", "/v1/me", {"name": recased, "password": PASSWORD}))["name"] == recased
        assert ok(sign_in(site, name, PASSWORD))["id"] == ids[name]
        view = ok(site.player("ann").post("/v1/tables", {"game": "boss", "seats": ["me", f"@{name}"]}))
        assert view["seats"][1]["player"] == ids[name]


def test_a_name_that_was_given_up_is_held_for_its_owner_for_30_days(site):
    ann, bo, cy = map(site.player, ["ann", "bo", "cy"])
    ok(rename(ann, "Anne"))
    ok(rename(bo, "Bob"))
    assert cy.delete("/v1/me").status_code == 204
    site.pass_time(30 * DAY - 1)
    site.work()
    for name in ["ann", "\u0430nn", "BO", "cy"]:
        assert problem(sign_up(site, name)) == TAKEN
    assert problem(rename(bo, "ann")) == TAKEN
    ok(rename(bo, "bo"))
    site.pass_time(1)
    assert [sign_up(site, name).status_code for name in ("ann", "cy", "bo", "Bob")] == [201, 201, 409, 409]


def test_expired_holds_are_purged(site):
    site.player("ann")
    site.player("bo").delete("/v1/me")
    site.pass_time(30 * DAY)
    site.work()
    with site.service.database.reading() as db:
        assert set(db.scalars(sa.select(name_claims.c.player))) == {site.player("ann").id}


def test_of_lookalikes_that_are_asked_for_at_once_in_two_processes_one_is_given(site, settings):
    with Site(settings, site.clock) as other:
        for letter in "abcde":
            asking = [(site, "ll"), (other, "II"), (site, "1l"), (other, "l1")]
            calls = [partial(sign_up, at, letter + end) for at, end in asking]
            calls.append(partial(rename, site.player("ann"), f"{letter}Il"))
            assert [answer.status_code for answer in together(*calls)].count(409) == 4
