"""A game from another package, with no optional part, on a real server."""

import json
import os
import sys

import jsonschema
import pytest
import yaml
from openapi_spec_validator import validate

from tests.support.live import run, signed_up
from tests.support.programs import Kifu
from tests.support.site import eventually

ENTRY_POINTS = """[kifu.games]
high-roll = tests.kifu.high_roll:GAME
summary = more_games:SUMMARY
broken = more_games:MISSING
"""
# Its view would be named SummaryPage, as a type of the API is.
MORE_GAMES = """
from dataclasses import replace
from kifu import Options
from tests.kifu.high_roll import GAME
SUMMARY = replace(GAME, id="summary", options=Options)
"""


@pytest.fixture(scope="module")
def ann(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    (folder / "more_games.py").write_text(MORE_GAMES)
    (about := folder / "more_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: more-games\nVersion: 1\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        with Kifu("serve", data=folder / "data") as server, signed_up(server.url, "ann") as client:
            yield client


def test_it_is_listed_with_its_options_and_what_it_offers(ann):
    games = {game["id"]: game for game in ann.get("/v1/games").json()["items"]}
    assert "broken" not in games
    assert (games["hearts"]["bots"], games["hearts"]["web"]) == (["random", "basic", "strong"], True)
    assert (games["high-roll"]["bots"], games["high-roll"]["web"]) == (["random"], False)
    blank = {"minimum": None, "maximum": None, "choices": None, "description": ""}
    assert games["high-roll"]["options"] == {
        "lowest_wins": blank | {"type": "boolean", "default": False},
        "bonus": blank | {"type": "integer", "default": 0},
        "sides": blank | {"type": "choice", "default": 6, "choices": [6, 20]},
        "cup": blank
        | {"type": "choice", "default": "tin", "choices": ["tin", "leather"], "description": "What the dice are in."},
    }


@pytest.mark.parametrize(
    ("terms", "detail"),
    [
        ({"seats": ["me", "bot:basic"]}, "seats.1: High Roll has no basic bot. It offers: bot:random."),
        ({"seats": ["bot:strong", "me"]}, "seats.0: High Roll has no strong bot."),
        ({"options": {"lowest_wins": 1}}, "options.lowest_wins"),
        ({"options": {"sides": 7}}, "options.sides"),
        ({"options": {"bonus": 2**53}}, "options.bonus"),
    ],
)
def test_what_it_does_not_offer_is_refused(ann, terms, detail):
    answer = ann.post("/v1/tables", json={"game": "high-roll", **terms})
    assert answer.status_code == 400
    assert detail in answer.json()["detail"]


def test_it_is_played_to_its_end_and_its_record_verifies(ann, tmp_path):
    view = ann.post("/v1/tables", json={"game": "High-Roll", "options": {"lowest_wins": True, "cup": "LEATHER"}}).json()
    path = f"/v1/tables/{view['id']}"
    assert view["seats"][1]["level"] == "random"
    move = {"decision": view["decision"]["id"], "action": {"type": "roll", "twice": True, "with": "Right"}}
    assert ann.post(f"{path}/moves", json=move).status_code == 200
    eventually(lambda: ann.get(path).json()["result"])
    record = tmp_path / "record.json"
    record.write_text(ann.get(f"{path}/record").text)

    kifu = sys.executable, "-m", "service"
    verified = run(*kifu, "verify", record)
    assert "VERIFIED" in verified.stdout
    assert [line[:15] for line in verified.stderr.splitlines()] == ["The game broken"]
    assert "Rolled: seat 0" in run(*kifu, "verify", record, "--explain", view["n"] + 1).stdout
    schema = json.loads(run(sys.executable, "-m", "domain.audit.schema").stdout)
    jsonschema.validate(json.loads(record.read_text()), schema)


def test_the_server_describes_it_under_names_that_collide_with_none(ann):
    description = yaml.safe_load(ann.get("/openapi.yaml").text)
    validate(description)
    schemas = description["components"]["schemas"]
    assert schemas["HighRollRollAction"]["properties"]["twice"] == {"type": "boolean"}
    assert list(schemas["HighRollPage"]["properties"]) == list(schemas["summary.type.Page"]["properties"]) == ["totals"]
    assert "items" in schemas["SummaryPage"]["properties"]
