import pytest

from domain.audit import audit
from tests.service.api.kit import PASSWORD, everything_stored, sign_in, sign_up
from tests.support.short_games import ONE_HAND
from tests.support.site import Caller, Site, ok, problem, together


def test_a_name_is_unique_whatever_its_case_width_spacing_or_form(site):
    pairs = [
        ("Ann", "aNN"),
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("ナイル", "ﾅｲﾙ"),
        ("bo", "ＢＯ"),
        ("a b", " a　 b "),
    ]
    for first, second in [*pairs, ("Σίσυφος", "ΣΊΣΥΦΟΣ"), ("\u2764\ufe0f", "\u2764")]:
        assert ok(sign_up(site, first))["name"] == first
        assert problem(sign_up(site, second)) == (409, "name_taken")


def test_a_name_is_of_any_script_but_all_of_it_visible(site):
    for name in ["علی\u200cرضا", "प्रिया", "李", "<b>'; DROP TABLE players;--", "x" * 40]:
        assert ok(sign_up(site, name))["name"] == name
    for name in ["", "  ", "a\x00b", "a\x1b[2Jb", "an\u200bn", "\u202eann", "x" * 41, 7, None]:
        assert "name" in sign_up(site, name).json["errors"]


def test_of_two_who_ask_for_one_name_at_once_one_gets_it(site):
    answers = together(*[lambda: sign_up(site, "ann")] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_neither_token_nor_password_is_stored(site):
    ann = site.player("ann", password=PASSWORD)
    stored = everything_stored(site)
    assert ann.id in stored
    assert "$argon2id$" in stored
    assert ann.token not in stored
    assert PASSWORD not in stored


def test_a_password_signs_in_another_device_however_it_is_typed(site):
    ann = site.player("Ann", password="crème brûlée")
    device = Caller(site, **ok(sign_in(site, "ANN", "cre\u0300me bru\u0302le\u0301e")))
    assert device.id == ok(device.get("/v1/me"))["id"] == ok(ann.get("/v1/me"))["id"]


def test_a_failed_sign_in_does_not_say_what_was_wrong(site):
    site.player("ann", password=PASSWORD)
    site.player("bo")
    answers = [sign_in(site, name, "wrong guess") for name in ("ann", "bo", "nobody", "\x00")]
    assert {(problem(answer), answer.text) for answer in answers} == {((401, "unauthenticated"), answers[0].text)}


def test_tokens_are_listed_and_revoked_one_by_one(site):
    ann = site.player("ann")
    site.clock.advance(1)
    made = ok(ann.post("/v1/me/tokens", {"label": "my bot", "scope": "account"}))
    bot = Caller(site, **made)
    first = ok(bot.get("/v1/me/tokens", limit=1))
    listed = first["items"] + ok(bot.get("/v1/me/tokens", cursor=first["next"]))["items"]
    assert [(token["label"], token["current"]) for token in listed] == [("", False), ("my bot", True)]
    assert problem(site.player("bo").delete(f"/v1/me/tokens/{made['token_id']}")) == (404, "not_found")
    assert ann.delete(f"/v1/me/tokens/{made['token_id']}").status_code == 204
    assert (bot.get("/v1/me").status_code, ann.get("/v1/me").status_code) == (401, 200)


def test_another_process_stops_taking_a_revoked_token_within_a_second(site, settings):
    ann = site.player("ann")
    with Site(settings, site.clock) as other:
        assert ann.on(other).get("/v1/me").status_code == 200
        ann.delete(f"/v1/me/tokens/{ok(ann.get('/v1/me/tokens'))['items'][0]['id']}")
        site.clock.advance(1)
        assert ann.on(other).get("/v1/me").status_code == 401


def test_what_a_deleted_player_sends_through_another_process_is_refused_and_not_stored(site, settings):
    table, ann = site.start(), site.player("ann")
    with Site(settings, site.clock) as other:
        assert ann.on(other).get("/v1/me").status_code == 200
        ann.delete("/v1/me")
        for path, body in [(f"{table.path}/chat", {"text": "hi"}), ("/v1/me/tokens", {})]:
            assert problem(ann.on(other).post(path, body)) == (401, "unauthenticated")


def test_a_new_name_shows_at_once(site):
    table = site.start()
    ann = table.people[0]
    assert problem(ann.send("PATCH", "/v1/me", {"name": "BO"})) == (409, "name_taken")
    assert ok(ann.send("PATCH", "/v1/me", {"name": "Anne"}))["name"] == table.view()["seats"][0]["name"] == "Anne"


def test_replacing_a_password_takes_the_old_one_and_signs_other_devices_out(site):
    ann = site.player("ann")
    assert ok(ann.send("PATCH", "/v1/me", {"password": PASSWORD}))["has_password"]
    device = Caller(site, **ok(sign_in(site, "ann", PASSWORD)))
    assert problem(ann.send("PATCH", "/v1/me", {"name": "thief", "password": "another one"})) == (403, "forbidden")
    assert ok(ann.send("PATCH", "/v1/me", {"password": "another one", "current_password": PASSWORD}))["name"] == "ann"
    assert [sign_in(site, "ann", password).status_code for password in (PASSWORD, "another one")] == [401, 201]
    assert (device.get("/v1/me").status_code, ann.get("/v1/me").status_code) == (401, 200)


def test_the_export_has_the_record_of_each_table_that_is_over(site):
    assert ok(site.player("ann").get("/v1/me/records")) == []
    over = []
    for _ in range(2):
        site.clock.advance(1)
        over.append(site.start(["ann", "bo"], "outlaws").resign(site.player("bo")).record())
    site.start()
    assert ok(site.player("ann").get("/v1/me/records")) == over


@pytest.fixture
def after_deletion(site):
    gone = site.player("Zebedee")
    tables = {
        "finished": site.start(["ann", "Zebedee", "bot:basic", "bot:basic"], options=ONE_HAND).play_out(),
        "running": site.start(["ann", "Zebedee"], "outlaws"),
        "hosted": site.open(["Zebedee", "ann"], "outlaws"),
        "invited": site.open(["ann", "Zebedee"], "outlaws"),
    }
    ok(gone.post(f"{tables['running'].path}/chat", {"text": "my secret words"}))
    assert gone.delete("/v1/me").status_code == 204
    return tables


def test_deleting_an_account_resigns_its_games_and_every_record_still_verifies(after_deletion):
    views = {name: table.view() for name, table in after_deletion.items()}
    assert views["running"]["result"] == {"reason": "resigned", "ranks": [1, 2], "scores": None}
    assert (views["hosted"]["status"], views["invited"]["seats"][1]["kind"]) == ("cancelled", "closed")
    for name in ("finished", "running"):
        record = after_deletion[name].record()
        assert (audit(record).ok, record["names"][1]) == (True, "A former player")


def test_deleting_an_account_erases_its_name_and_words(site, after_deletion):
    files = b"".join(file.read_bytes() for file in site.settings.data.glob("*")).decode("latin-1")
    for left in (everything_stored(site), files):
        assert "zebedee" not in left.lower()
        assert "secret words" not in left
    assert site.player("Zebedee").get("/v1/me").status_code == 401


def test_sign_up_can_be_closed(site):
    site.service.operations.installation.allow_sign_up(False)
    assert problem(sign_up(site, "ann")) == (403, "forbidden")
