import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sa

from domain.audit import audit
from domain.canonical import DAY, stamp
from service.process.transfer import transfer
from service.settings import CannotStart, Settings
from service.storage.backup import back_up
from tests.support.disputes import operator
from tests.support.operations import kifu, refusal, seen_from, sql
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, ok, problem
from tests.support.tournaments import Cup


@pytest.fixture
def small(tmp_path):
    return Settings(tmp_path / "data")


@pytest.fixture
def both(small, postgres_settings):
    return replace(postgres_settings, data=small.data)


def everything(site):
    """Returns every row of every table except the heartbeat's."""
    tables = sa.MetaData()
    with site.service.database.reading() as db:
        tables.reflect(db, only=lambda name, _: name not in ("stored_events", "heartbeat"))
        rows = {name: set(db.execute(table.select()).all()) for name, table in tables.tables.items()}
    return rows, site.service.database.recorder.select_notifications(None, 10_000)


def test_a_backup_taken_in_the_middle_of_play_is_private_and_its_games_go_on(small, tmp_path):
    copy = tmp_path / "backups" / "monday"
    with Site(small) as site, ThreadPoolExecutor() as threads:
        table = site.start(options=ONE_HAND)
        receipt = table.step()["receipt"]
        backup = threads.submit(kifu, "backup", copy, data=small.data)
        while not backup.done():
            site.start().step()
    assert backup.result().returncode == 0, backup.result().stderr
    assert [stat.S_IMODE(path.stat().st_mode) for path in (copy, *copy.iterdir())] == [0o700, 0o600]
    with Site(small, site.clock, data=copy) as restored:
        assert audit(seen_from(restored, table).play_out().record(), [receipt], [receipt["key"]]).ok
        assert restored.read_models() == restored.rebuilt_read_models()


def test_a_backup_never_writes_over_anything(small, tmp_path):
    with Site(small):
        assert "is not empty" in refusal("backup", small.data, data=small.data)
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CannotStart, match="Not a directory"):
        back_up(small.data, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_backup_that_fails_leaves_nothing_that_looks_like_one(tmp_path):
    with pytest.raises(CannotStart, match="no Kifu data"):
        back_up(tmp_path, tmp_path / "copy")
    (tmp_path / "kifu.db").write_text("my notes " * 100)
    with pytest.raises(CannotStart, match="not a database"):
        back_up(tmp_path, tmp_path / "copy")
    assert list((tmp_path / "copy").iterdir()) == []


def test_a_backup_of_postgresql_is_left_to_pg_dump(tmp_path):
    assert "pg_dump" in refusal("backup", tmp_path, database_url="postgresql:///kifu")


def test_a_transfer_copies_every_row_and_games_and_cursors_go_on(small, both):
    with Site(small) as site:
        site.start(options=ONE_HAND).play_out()
        table = site.start(options=ONE_HAND)
        ann, receipt = table.people[0], table.step()["receipt"]
        ok(ann.post(f"{table.path}/chat", {"text": "a\ttab, a \\ and 棋譜"}))
        site.restart(down_for=60)
        cursor, before = ok(ann.get("/v1/me/changes"))["next"], everything(site)
    ran = kifu("transfer", data=both.data, database_url=both.database_url)
    assert ran.stdout.startswith(f"Moved {len(before[1])} events and 4 players"), ran.stderr
    with Site(both, site.clock) as moved:
        assert everything(moved) == before
        assert audit(seen_from(moved, table).play_out().record(), [receipt], [receipt["key"]]).ok
        assert [item["id"] for item in ok(ann.on(moved).get("/v1/me/changes", cursor=cursor))["items"]] == [table.id]
        assert moved.read_models() == moved.rebuilt_read_models()


def test_a_tournament_goes_on_after_a_backup_and_a_transfer(small, both, tmp_path):
    with Site(small) as site:
        cup = Cup(site, format="swiss").start()
        cup.decide(cup.tables()[0])
    back_up(small.data, tmp_path / "copy")
    transfer(replace(both, data=tmp_path / "copy"))
    with Site(both, site.clock) as moved:
        cup.site, cup.people = moved, [person.on(moved) for person in cup.people]
        view = cup.play_out().view()
        assert (view["name"], view["status"], cup.points()["ann"]) == ("Spring cup", "finished", 4)
        assert moved.read_models() == moved.rebuilt_read_models()


def test_moderation_plans_and_time_off_hold_after_a_transfer(small, both):
    with Site(small) as site:
        table, op, why = site.start(), operator(site), {"reason": "Because."}
        (ann, bo, cy, di), until = table.people, stamp(site.clock() + DAY)
        ok(bo.post(f"{table.path}/chat", {"text": "rude"}))
        ok(ann.post("/v1/reports", {"table": table.id, "line": 1}))
        ok(ann.put("/v1/me/blocks/bo"))
        ok(op.post("/v1/moderation/remove-line", {"table": table.id, "line": 1, **why}))
        ok(op.post("/v1/moderation/mute", {"player": "bo", "until": until, **why}))
        plan = ok(cy.put(f"{table.path}/plan", {"steps": [], "forced": True}))
        away = ok(di.put("/v1/me/vacation", {"until": until}))
        site.read_models()
        before = everything(site)
    assert all(
        before[0][name] for name in ("blocks", "reports", "restrictions", "moderation_words", "plans", "vacations")
    )
    transfer(both)
    with Site(both, site.clock) as moved:
        assert everything(moved) == before
        ann, bo, cy, di, op = (person.on(moved) for person in (ann, bo, cy, di, op))
        assert (ok(cy.get(f"{table.path}/plan")), ok(di.get("/v1/me/vacation"))) == (plan, away)
        assert problem(bo.post(f"{table.path}/chat", {"text": "again"})) == (403, "muted")
        ok(op.post("/v1/moderation/unmute", {"player": "bo", **why}))
        assert ok(bo.post(f"{table.path}/chat", {"text": "sorry"}))["n"] == 2
        assert [len(ok(person.get(f"{table.path}/chat"))["items"]) for person in (ann, cy)] == [0, 1]
        assert [act["n"] for act in ok(op.get("/v1/moderation/log"))["items"]] == [3, 2, 1]


def test_a_gap_in_the_notification_ids_survives_a_backup_and_a_transfer(small, both, tmp_path):
    with Site(small) as site, site.service.database.writing() as db:
        columns = "rowid, originator_id, originator_version, topic, state"
        db.exec_driver_sql(f"INSERT INTO stored_events ({columns}) VALUES (70, 'an id', 1, 'a topic', x'00')")
    back_up(small.data, tmp_path / "copy")
    transfer(replace(both, data=tmp_path / "copy"))
    ids = "SELECT notification_id, nextval('stored_events_notification_id_seq') FROM stored_events"
    assert sql(both.database_url, ids) == [(70, 71)]


def test_data_that_was_transferred_is_not_served_from_sqlite_by_mistake(small, both):
    with Site(small):
        pass
    transfer(both)
    with pytest.raises(CannotStart, match="was moved to PostgreSQL"):
        Site(small)


def test_a_transfer_is_refused_while_the_service_runs(small, both):
    with Site(small):
        assert "Stop it first" in refusal("transfer", data=both.data, database_url=both.database_url)


def test_a_transfer_into_a_database_that_is_in_use_changes_nothing(small, both):
    with Site(small), Site(both) as used:
        used.player("ann")
        before = everything(used)
    with pytest.raises(CannotStart, match="already has players"):
        transfer(both)
    with Site(small), Site(both) as used:
        assert everything(used) == before


def test_a_transfer_that_fails_half_way_copies_nothing_and_can_be_run_again(small, both):
    def set_label(label):
        with closing(sqlite3.connect(small.data / "kifu.db")) as db, db:
            db.execute("UPDATE tokens SET label = ?", [label])

    with Site(small) as site:
        site.start()
    set_label("PostgreSQL has no \0")
    with pytest.raises(CannotStart, match="NUL"):
        transfer(both)
    assert sql(both.database_url, "SELECT count(*) FROM players") == [(0,)]
    set_label("")
    assert transfer(both)[0]["players"] == 4
