"""What each release stored opens whole."""

import json

import pytest
from openskill.models import BradleyTerryFull

from domain.audit import audit, audited
from domain.audit.tournament import audit_tournament
from domain.games import game_added
from domain.receipts import RECORD_FORMAT
from tests.released.folders import FIRST, after_the_first
from tests.released.scenario import PASSWORD, UNINSTALLED
from tests.support.push_receiver import signed_claims
from tests.support.signing import PlayerKey
from tests.support.site import Caller, Seated, ok, problem
from tests.support.tournaments import sit

FIRST_GAMES = {"hearts", "nile", "boss", "outlaws"}


def as_then(now, then):
    """Returns `now` without the fields and the audit's checks that were added after the release."""
    if isinstance(now, dict) and isinstance(then, dict):
        if "signature" in then and "at" in now and "at" not in then:
            # A receipt's signature covers its added fields too.
            now = now | {"signature": then["signature"]}
        if "checks" in then:
            now = now | {"checks": now["checks"][: len(then["checks"])]}
        return {key: as_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def views(known, kind, status):
    """Returns the tables or the tournaments that had this status, as Ann saw them."""
    return [
        view
        for path, view in known["answers"].items()
        if path == f"/v1/{kind}/{view.get('id')}" and view["status"] == status
    ]


def seated(site, table_id):
    return Seated(site, table_id, list(site.players.values()))


def sit_down(site, table_id):
    """Has each player take the seat that is kept for them."""
    table = seated(site, table_id)
    kept = {seat["player"] for seat in table.view(site.player("ann"))["seats"]}
    sit(table, *(one for one in table.people if one.id in kept and table.view(one)["you"] is None))
    return table


def server_keys(site):
    return [key["key"] for key in ok(site.anyone.get("/v1/keys"))["items"]]


def audit_download(download, keys):
    return audit_tournament(download, lambda record: audited(record, keys=keys), keys)


def test_its_records_verify_and_are_given_out_unchanged(site, release):
    records = {file.name.split(".")[0]: json.loads(file.read_text()) for file in release.glob("*.record.json")}
    assert records.keys() >= FIRST_GAMES
    for name, record in records.items():
        assert audit(record, keys=server_keys(site)).ok
        served = ok(site.anyone.get(f"/v1/tables/{record['table']}/record"))
        assert (as_then(served, record), audit(served).ok) == (record | {"format": RECORD_FORMAT}, True)
        if name == "hearts":
            assert [ruling["verdict"] for ruling in served["rulings"]] == ["replaced"]


def test_it_gives_the_answers_that_it_gave_before_and_after_a_rebuild(site, known):
    # Ratings are worked out by the rule of the release that serves them.
    to_ann = {path: answer for path, answer in known["answers"].items() if not path.endswith("/leaderboard")}
    for _ in range(2):
        for name, then in ({"ann": to_ann} | known.get("answers_to_others", {})).items():
            for path, answer in then.items():
                assert as_then(ok(site.player(name).get(path)), answer) == answer, (name, path)
        site.service.read_models.follower.reset()
    assert ok(site.anyone.post("/v1/tokens", {"name": "ann", "password": PASSWORD}))["id"] == site.player("ann").id


def test_its_games_are_rated_again_by_the_present_rule(site, known):
    path, model = "/v1/games/hearts/leaderboard", BradleyTerryFull()
    # The one rated game of Hearts, as its ruling replaced it.
    teams = model.rate([[model.rating()] for _ in range(4)], [1, 2, 2, 4])
    then, now = known["answers"][path]["items"], ok(site.anyone.get(path))["items"]
    assert [leader["mu"] for leader in now] == [round(skill.mu, 3) for (skill,) in teams]
    assert [(leader["name"], leader["wins"]) for leader in now] == [(old["name"], old["wins"]) for old in then]


def test_its_read_models_are_those_that_a_rebuild_makes(site):
    # A rebuild passes over the tables of a game that is not installed.
    with game_added(UNINSTALLED):
        site.restart()
        assert site.read_models() == site.rebuilt_read_models()


def test_its_running_games_play_on_to_records_that_match_their_old_receipts(site, known):
    running = views(known, "tables", "playing")
    assert {view["game"] for view in running} >= FIRST_GAMES
    site.restart(down_for=30 * 86400)
    for view in running:
        assert audit(seated(site, view["id"]).play_out().record(), [view["receipt"]]).ok


def test_its_running_games_play_on_with_signatures_and_checked_bots(site, release, known):
    key = PlayerKey("any")
    for then in views(known, "tables", "playing"):
        table = seated(site, then["id"])
        while not (person := next((p for p in table.people if p.get(table.path).json.get("decision")), None)):
            table.step()
        view, move = table.view(person), table.some_move(person)
        ok(table.move(person, move | {"signed": key.sign(view["receipt"], view["you"], type="move", **move)}))
        record = table.play_out().record()
        report, old = audit(record), [entry.get("by", "player") for entry in record["entries"][: then["n"]]]
        assert (report.ok, report.signed[view["you"]].keys[key.public]) == (True, 1)
        # The first release did not name the bot that made a move.
        assert report.proof.bots.no_maker == (len(old) - old.count("player") if release == FIRST else 0)


def test_its_waiting_tables_start(site, known):
    statuses = {
        sit_down(site, view["id"]).view(site.player("ann"))["status"] for view in views(known, "tables", "waiting")
    }
    assert statuses == {"playing"}


@after_the_first
def test_its_signatures_prove_the_deal_and_the_moves_to_the_player(release, known):
    for game in FIRST_GAMES:
        proof = audit(json.loads((release / f"{game}.record.json").read_text()), mine=[known["mine"]]).proof
        assert (proof.deal.basis, proof.seats[0].basis) == ("your_signature", "your_signatures")
        assert proof.seats[0].planned


@after_the_first
def test_its_pending_plan_is_played(site, known):
    ((path, plan),) = [(path, answer) for path, answer in known["answers"].items() if path.endswith("/plan")]
    then = known["answers"][path.removesuffix("/plan")]
    record = seated(site, then["id"]).play_out().record()
    move = next(entry for entry in record["entries"][then["n"] :] if entry["type"] == "moved" and entry["seat"] == 0)
    assert (move["by"], move["step"], move["plan"]["steps"]) == ("plan", 0, plan["steps"])
    assert (move["plan"]["signed"]["key"], audit(record).ok) == (known["mine"], True)


@after_the_first
def test_its_tournaments_download_verifies_and_is_given_out_unchanged(site, release):
    download = json.loads((release / "league.tournament.json").read_text())
    served = ok(site.anyone.get(f"/v1/tournaments/{download['tournament']}/record"))
    assert [audit_download(one, server_keys(site)).ok for one in (download, served)] == [True, True]
    assert as_then(served, download) == download
    assert all(paired["byes"] for paired in download["rounds"])
    assert any(table["walkovers"] for paired in download["rounds"] for table in paired["tables"])


@after_the_first
@pytest.mark.usefixtures("receiver")
def test_its_running_tournament_plays_on_to_a_download_that_verifies(site, known):
    (then,) = views(known, "tournaments", "playing")
    path = f"/v1/tournaments/{then['id']}"
    for _ in range(then["rounds"]):
        for table in ok(site.anyone.get(path))["tables"]:
            sit_down(site, table["id"]).play_out()
        site.work()
    download = ok(site.anyone.get(f"{path}/record"))
    assert audit_download(download, server_keys(site)).ok
    played = [record["table"] for record in download["records"]]
    assert (played[: len(then["tables"])], len(played)) == ([table["id"] for table in then["tables"]], 4)


@after_the_first
def test_its_table_of_an_uninstalled_game_goes_on_as_restored_once_the_game_is_back(site, known):
    table = seated(site, known["uninstalled"])
    assert problem(site.anyone.get(table.path)) == (503, "game_unavailable")
    with game_added(UNINSTALLED):
        site.restart()
        assert [item["id"] for item in ok(site.player("ed").get("/v1/me/tables"))["items"]] == [table.id]
        assert table.feed()[-1]["type"] == "restored"
        assert audit(table.resign(site.player("ed")).record()).ok


@after_the_first
def test_what_it_forbade_stays_forbidden(site, known):
    ann, bo, flo = map(site.player, ("ann", "bo", "flo"))
    running, bot = views(known, "tables", "playing")[0], Caller(site, token=known["play_token"])
    assert problem(bo.post(f"/v1/tables/{running['id']}/chat", {"text": "Again."})) == (403, "muted")
    assert problem(flo.get("/v1/me")) == (403, "suspended")
    assert (ok(bot.get("/v1/me"))["id"], bot.post("/v1/me/tokens").status_code) == (ann.id, 403)
    assert problem(site.anyone.post("/v1/players", {"name": "newcomer"})) == (403, "forbidden")
    for held in ("hal", "ed"):
        assert problem(ann.send("PATCH", "/v1/me", {"name": held})) == (409, "name_taken")
    ok(site.player("judge").post("/v1/moderation/unsuspend", {"player": "flo", "reason": "Long enough."}))
    invited = [flo.post("/v1/tables", {"game": "boss", "seats": ["me", name]}) for name in ("@ann", "@bo")]
    assert [answer.status_code for answer in invited] == [403, 201]


@after_the_first
def test_what_it_had_begun_for_an_account_is_finished(site, known):
    sign_up = known["sign_up"]
    again = ok(site.anyone.post("/v1/players", sign_up["body"], sign_up["headers"]))
    assert (again["token"], again["bot"]) == (sign_up["token"], True)
    assert (
        ok(site.player("cy").post("/v1/me/email/confirm", {"code": known["mail_code"]}))["address"] == "cy@example.org"
    )


@after_the_first
def test_the_notices_that_it_had_yet_to_deliver_are_sent(site, known, receiver, mail):
    site.pass_time(3600)
    site.work()
    by_kind = {received.path.rpartition("/")[2]: received for received in receiver.received}
    assert by_kind.keys() == {"signed", "slack", "push"}
    assert signed_claims(by_kind["push"], known["answers"]["/v1/notices"]["push_key"])
    assert mail.to("ann@example.org")
