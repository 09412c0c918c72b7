"""What each release stored opens whole. The keys and tokens in these folders were made for these tests."""

import json
import shutil
from pathlib import Path

import pytest
from openskill.models import BradleyTerryFull

from domain.audit import audit
from domain.canonical import stamp
from domain.receipts import RECORD_FORMAT
from service.settings import Settings
from service.storage.sqlite import FILE_NAME
from tests.released.write import PASSWORD
from tests.support.clock import TestClock
from tests.support.signing import PlayerKey
from tests.support.site import Caller, Seated, Site, ok

RELEASES = sorted(database.parent for database in Path(__file__).parent.glob(f"*/{FILE_NAME}"))
FIRST_GAMES = {"hearts", "nile", "boss", "outlaws"}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def known(release):
    return json.loads((release / "known.json").read_text())


@pytest.fixture
def site(release, known, tmp_path):
    shutil.copy(release / FILE_NAME, tmp_path)
    with Site(Settings(tmp_path), TestClock(stamp(known["now"]))) as opened:
        opened.players = {player["name"]: Caller(opened, **player) for player in known["players"]}
        yield opened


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


def test_there_is_a_release():
    assert RELEASES


def test_its_records_verify_and_are_given_out_unchanged(site, release):
    records = [json.loads(file.read_text()) for file in release.glob("*.record.json")]
    keys = [key["key"] for key in ok(site.anyone.get("/v1/keys"))["items"]]
    assert {record["entries"][0]["game"] for record in records} >= FIRST_GAMES
    rulings = []
    for record in records:
        assert audit(record, keys=keys).ok
        served = ok(site.anyone.get(f"/v1/tables/{record['table']}/record"))
        assert (as_then(served, record), audit(served).ok) == (record | {"format": RECORD_FORMAT}, True)
        rulings += served.get("rulings", ())
    assert [ruling["verdict"] for ruling in rulings] == ["replaced"]


def test_it_gives_the_answers_that_it_gave_before_and_after_a_rebuild(site, known):
    # Ratings are worked out by the rule of the release that serves them.
    unchanged = {path: answer for path, answer in known["answers"].items() if not path.endswith("/leaderboard")}
    for _ in range(2):
        answers = {path: ok(site.player("ann").get(path)) for path in unchanged}
        assert as_then(answers, unchanged) == unchanged
        site.service.read_models.follower.reset()
    assert ok(site.anyone.post("/v1/tokens", {"name": "ann", "password": PASSWORD}))["id"] == site.player("ann").id


def test_its_games_are_rated_again_by_the_present_rule(site, known):
    path, model = "/v1/games/hearts/leaderboard", BradleyTerryFull()
    # The one rated game of Hearts, as its ruling replaced it.
    teams = model.rate([[model.rating()] for _ in range(4)], [1, 2, 2, 4])
    then, now = known["answers"][path]["items"], ok(site.anyone.get(path))["items"]
    assert [leader["mu"] for leader in now] == [round(skill.mu, 3) for (skill,) in teams]
    assert [(leader["name"], leader["wins"]) for leader in now] == [(old["name"], old["wins"]) for old in then]
    assert site.read_models() == site.rebuilt_read_models()


def test_its_running_games_play_on_to_records_that_match_their_old_receipts(site, known):
    running = [view for view in known["answers"].values() if view.get("status") == "playing"]
    assert {view["game"] for view in running} >= FIRST_GAMES
    site.restart(down_for=30 * 86400)
    for view in running:
        record = Seated(site, view["id"], list(site.players.values())).play_out().record()
        assert audit(record, [view["receipt"]]).ok


def test_its_running_games_play_on_with_signatures_and_checked_bots(site, known):
    running = {view["id"] for view in known["answers"].values() if view.get("status") == "playing"}
    key = PlayerKey("any")
    for table in (Seated(site, table_id, list(site.players.values())) for table_id in sorted(running)):
        before = table.view(site.player("ann"))["n"]
        while not (person := next((p for p in table.people if p.get(table.path).json.get("decision")), None)):
            table.step()
        view, move = table.view(person), table.some_move(person)
        ok(table.move(person, move | {"signed": key.sign(view["receipt"], view["you"], type="move", **move)}))
        record = table.play_out().record()
        report, old = audit(record), [entry.get("by", "player") for entry in record["entries"][:before]]
        assert (report.ok, report.signed[view["you"]].keys) == (True, {key.public: 1})
        assert report.proof.bots.no_maker == len(old) - old.count("player")
