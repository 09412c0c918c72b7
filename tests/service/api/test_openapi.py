import sys
from functools import cache
from pathlib import Path

import httpx
import jsonschema_rs
import openapi_spec_validator
import pytest
import yaml

from benchmarks.rig.kifu import ROOT
from service.api.description import openapi_yaml
from service.api.routes import ENDPOINTS
from service.settings import Settings
from tests.support.kits import every_game, kit_of
from tests.support.live import run, signed_up
from tests.support.programs import Kifu
from tests.support.site import PEOPLE, Site

TOOLS = Path(sys.executable).parent

GENERATED_CLIENT_PLAYS = """
import sys
from kifu_client import AuthenticatedClient, Client
from kifu_client.api.play import get_feed, get_record, get_view, make_move
from kifu_client.api.players import sign_up
from kifu_client.api.tables import open_table
from kifu_client.models import HeartsOptions, NewMove, NewPlayer, NewTable, NewTableGame

me = sign_up.sync(client=Client(sys.argv[1]), body=NewPlayer(name="generated"))
client = AuthenticatedClient(sys.argv[1], me.token)
view = open_table.sync(client=client, body=NewTable(NewTableGame.HEARTS, options=HeartsOptions(start_score=1)))
while view.status == "playing":
    if view.decision:
        view = make_move.sync(view.id, client=client, body=NewMove(view.decision.id, view.decision.legal[0])).view
    else:
        view = get_view.sync(view.id, client=client, after=view.n, wait=30)
feed, record = (endpoint.sync(view.id, client=client) for endpoint in (get_feed, get_record))
print(type(view.state).__name__, view.result.reason, len(feed.items), len(record.entries))
"""


@cache
def description():
    return yaml.load(openapi_yaml(ENDPOINTS), yaml.CSafeLoader)


@cache
def validator(name):
    return jsonschema_rs.validator_for(
        {"$ref": f"#/components/schemas/{name}", "components": description()["components"]}
    )


def test_the_committed_description_is_the_generated_one():
    assert (ROOT / "openapi.yaml").read_text(encoding="utf-8") == openapi_yaml(ENDPOINTS), "run `make openapi`"


def test_it_is_valid_openapi_3_1():
    openapi_spec_validator.validate(description(), cls=openapi_spec_validator.OpenAPIV31SpecValidator)


@every_game
def test_a_whole_games_views_feeds_and_record_are_as_described_and_its_own_values_are_typed(tmp_path, game):
    with Site(Settings(tmp_path)) as site:
        table = site.start(PEOPLE[: game.seat_counts[0]], game.id, options=kit_of(game).OPTIONS).play_out()
        views = [table.view(at=n, seat=seat) for n in range(1, table.view()["n"] + 1, 9) for seat in (0, "all")]
        feeds = [{"items": table.feed(**eyes), "next": None} for eyes in ({}, {"seat": 0}, {"seat": "all"})]
        for name, answers in {"View": views, "FeedPage": feeds, "Record": [table.record()]}.items():
            for answer in answers:
                validator(name).validate(answer)
    move = next(entry for entry in feeds[-1]["items"] if entry["type"] == "moved")
    assert not validator("View").is_valid(views[-1] | {"state": views[-1]["state"] | {"seats": 7}})
    assert not validator("Entry").is_valid(move | {"action": move["action"] | {"unknown": 1}})
    assert not validator("Entry").is_valid(move | {"facts": [{"type": "unknown"}]})


@pytest.fixture
def idle(tmp_path):
    """A server with no worker, so that no made-up webhook is ever called."""
    with Kifu("serve", "--no-worker", data=tmp_path / "data") as server:
        yield server


def test_schemathesis_finds_no_server_error_and_no_answer_that_departs_from_the_description(idle, tmp_path):
    with signed_up(idle.url, "fuzzer") as client:
        asked = [{"game": game, "seats": ["me", seat]} for game in ("nile", "boss") for seat in ("open", "bot:basic")]
        tables = [client.post("/v1/tables", json=terms).json()["id"] for terms in asked]
        client.post(f"/v1/tables/{tables[-1]}/resign")
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries.tables]
        values = {tables}

        [parameters]
        "path.table_id" = {{ dictionary = "tables", probability = 0.9 }}
        "query.wait" = 0
        """)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    # Deleting the account or its token would leave the rest of the run with nothing but 401s.
    printed = run(
        *(TOOLS / "schemathesis", "run", ROOT / "openapi.yaml", "--url", idle.url, "--checks", checks),
        *("--header", f"Authorization: {client.headers['Authorization']}", "--seed", 1, "--max-examples", 20),
        *("--phases", "fuzzing", "--exclude-operation-id-regex", "delete_me|revoke_token"),
        *("--generation-database", "none", "--suppress-health-check", "all"),
        cwd=tmp_path,
    ).stdout
    assert " generated, " in printed
    assert httpx.get(f"{idle.url}/v1/me", headers=client.headers).status_code == 200


def test_a_client_generated_from_the_description_plays_a_game(kifu, tmp_path):
    (tmp_path / "generator.json").write_text('{"post_hooks": []}')
    generate = ["generate", "--path", ROOT / "openapi.yaml", "--meta", "none", "--config", "generator.json"]
    run(TOOLS / "openapi-python-client", *generate, "--output-path", "kifu_client", cwd=tmp_path)
    printed = run(sys.executable, "-c", GENERATED_CLIENT_PLAYS, kifu.url, cwd=tmp_path).stdout
    assert printed.split() == ["HeartsState", "played_out", "60", "60"]
