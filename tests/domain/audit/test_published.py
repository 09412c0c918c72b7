"""The schema and the sample records in `docs/`."""

import json

import pytest
from jsonschema import Draft202012Validator

from domain.audit import audit
from domain.audit.schema import record_schema
from domain.games import GAMES
from tests.domain.audit.forger import first
from tests.domain.audit.games import STRICT, SeededTables, play, started
from tests.domain.audit.samples import DOCS, sample_path
from tests.support.kits import every_game

SCHEMA = json.loads((DOCS / "record.schema.json").read_bytes())
HEARTS = GAMES["hearts"]

is_valid = Draft202012Validator(SCHEMA).is_valid


def sample(game):
    return json.loads(sample_path(game).read_bytes())


def test_the_published_schema_is_the_one_that_the_types_give():
    Draft202012Validator.check_schema(SCHEMA)
    assert record_schema() == SCHEMA, "Run: python -m domain.audit.schema > docs/record.schema.json"


@every_game
def test_each_games_sample_verifies_and_fits_the_schema(game):
    report = audit(sample(game))
    assert (report.ok, report.game, is_valid(sample(game))) == (True, game.id, True)
    assert (report.deal.witness is not None, report.signed[0].unsigned) == (True, 0)
    assert first(sample(game), by="timeout")["bot"].startswith(f"{game.id}/basic/")


def test_the_entries_that_no_sample_has_fit_the_schema_too():
    departures = started(HEARTS, STRICT)
    departures.resign(0)
    departures.time_out(1)
    cancelled = SeededTables().open(["ann", "open", "bot", "bot"])
    cancelled.tables.leave(cancelled.id, "ann")
    cancelled.tables.cancel(cancelled.id, "host")
    assert is_valid(play(departures).record())
    assert is_valid(cancelled.record())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda record: first(record, type="moved").pop("hash"),
        lambda record: first(record, type="moved")["facts"][0].pop("to"),
        lambda record: first(record, type="moved").update(action={"type": "hold"}),
        lambda record: first(record, type="opened").update(game="nile"),
        lambda record: first(record, type="opened")["clock"].update(bank=None),
        lambda record: first(record, type="joined").update(seed="x" * 129),
        lambda record: first(record, type="moved").update(signed=None),
        lambda record: first(record, by="bot").update(bot=None),
        lambda record: record["seal"].update(move=None),
    ],
)
def test_the_schema_refuses_a_missing_field_a_null_or_another_games_entry(spoil):
    record = sample(HEARTS)
    spoil(record)
    assert not is_valid(record)


def test_the_schema_refuses_an_option_that_was_not_filled_in():
    record = sample(GAMES["nile"])
    record["entries"][0]["options"]["reshuffles"] = None
    assert not is_valid(record)
