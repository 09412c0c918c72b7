"""The newest release's data has one of each kind of thing that Kifu stores, so that later releases are tested on all.

A kind that is added between releases is named in `NOT_YET_RELEASED`, and in `scenario.py` before the next release.
"""

import json
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
import sqlalchemy as sa

from domain.disputes import AnyDisputeEvent
from domain.rulings import Verdict
from domain.store.events import TABLE_TOPIC
from domain.table.entries import By, Entry
from domain.tournament.aggregate import AnyTournamentEvent
from kifu.values import type_name
from service.application.moderation.log import ActKind
from service.settings import Settings
from service.storage.opening import open_database
from service.storage.sqlite import FILE_NAME
from tests.released.folders import RELEASES
from workers.notices.schema import Kind

NOT_YET_RELEASED = set()


@pytest.fixture
def stored():
    """Returns the set of values that a query finds in the newest release's database."""
    with closing(sqlite3.connect(f"{(RELEASES[-1] / FILE_NAME).as_uri()}?immutable=1", uri=True)) as database:
        yield lambda query: {value for (value,) in database.execute(query)}


def test_it_has_an_event_of_every_topic(stored):
    topics = {TABLE_TOPIC + type_name(kind) for kind in Entry.__subclasses__()}
    topics |= {type_name(kind) for kind in get_args(AnyDisputeEvent | AnyTournamentEvent)}
    assert stored("SELECT topic FROM stored_events") == topics - NOT_YET_RELEASED


def test_it_has_a_row_in_every_table_that_the_migrations_make(stored, sqlite_template):
    with closing(open_database(Settings(sqlite_template))) as database, database.reading() as db:
        tables = set(sa.inspect(db).get_table_names()) - NOT_YET_RELEASED
    assert {table for table in tables if stored(f"SELECT 1 FROM {table} LIMIT 1")} == tables > {"stored_events"}


def test_it_has_every_kind_of_mover_verdict_channel_and_operators_act(stored):
    def states(topic):
        return map(json.loads, stored(f"SELECT state FROM stored_events WHERE topic = '{topic}'"))

    for kinds, found in [
        (By, {state["entry"]["by"] for state in states("table.moved")}),
        (Verdict, {state["verdict"] for state in states("docket.ruled")}),
        (Kind, stored("SELECT kind FROM channels")),
        (ActKind, stored("SELECT act FROM moderation_log")),
    ]:
        assert found == set(get_args(kinds)) - NOT_YET_RELEASED
