"""A database that loses its latest writes, by a restore or while a node is running."""

import shutil
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from domain.audit import audit
from domain.canonical import SECOND, millis
from service.settings import Settings
from service.storage.backup import back_up
from tests.support.disputes import kifu
from tests.support.operations import refusal, seen_from
from tests.support.programs import Kifu
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, next_event, ok, problem


@contextmanager
def rolled_back_afterwards(site):
    """Deletes whatever the block stored, as a failover to a lagging replica would."""
    end = site.service.read_models.follower.log_end()
    yield
    with site.service.database.writing() as db:
        on_sqlite = db.dialect.name == "sqlite"
        db.execute(sa.text(f"DROP TRIGGER IF EXISTS {'no_delete' if on_sqlite else 'no_change ON stored_events'}"))
        db.execute(sa.text(f"DELETE FROM stored_events WHERE {'rowid' if on_sqlite else 'notification_id'} > {end}"))
    site.service.read_models.follower.reset()


def types(table):
    return [entry["type"] for entry in table.feed()]


def test_a_move_is_never_stored_on_top_of_entries_that_the_database_has_lost(site):
    table = site.start(options=ONE_HAND)
    with rolled_back_afterwards(site):
        for _ in range(7):
            table.step()
        mover = next(person for person in table.people if table.view(person)["decision"])
        move = table.some_move(mover)
    assert problem(table.move(mover, move)) == (409, "not_your_turn")
    assert site.events_stored() == table.view()["n"] == 6
    assert audit(table.play_out().record()).ok


def test_a_move_is_never_stored_on_top_of_another_entry_with_the_same_number(site, settings):
    table = site.start(options=ONE_HAND)
    ann, bo, cy, _ = table.people
    move = table.some_move(cy)
    with rolled_back_afterwards(site):
        ok(table.move(ann))
    with Site(settings, site.clock) as other:
        ok(seen_from(other, table).move(bo.on(other)))
    ok(table.move(cy, move))
    assert [waiting["seat"] for waiting in table.view()["waiting_for"]] == [0, 3]
    assert audit(table.play_out().record()).ok
    assert site.read_models() == site.rebuilt_read_models()


def test_no_view_or_bot_goes_by_entries_that_the_database_has_lost(site):
    table = site.start(["ann", "bot:basic", "bot:basic", "bot:basic"], options=ONE_HAND)
    before, tables = table.view(), site.service.tables
    facts = tables.table_repository.facts(table.id, tables.get(table.id).n)
    with rolled_back_afterwards(site):
        site.work()
        assert tables.table_repository.facts(table.id, tables.get(table.id).n) != facts
    assert table.view() == before
    assert tables.table_repository.facts(table.id, tables.get(table.id).n) == facts


def test_waiters_are_woken_by_other_nodes_writes_after_the_database_has_gone_back(site, settings):
    table = site.start(options=ONE_HAND)
    with rolled_back_afterwards(site):
        for _ in range(5):
            table.step()
        site.service.realtime.publisher.follow_log()
    site.service.realtime.publisher.follow_log()
    view = site.waiting(lambda: table.view(after=6, wait=60))
    with Site(settings, site.clock) as other:
        seen_from(other, table).step()
    site.service.realtime.publisher.follow_log()
    assert view.result(30)["n"] == 7


@pytest.fixture
def original(tmp_path):
    with Site(Settings(tmp_path / "data")) as site:
        yield site


@pytest.fixture
def backup(tmp_path):
    return Settings(tmp_path / "backup")


def test_a_restore_marks_and_unrates_each_unfinished_table_once(original, backup):
    running = original.start(["ann", "bo"], "outlaws", rated=True)
    waiting = original.open(["ann", "bo"], "outlaws", rated=True)
    over = original.start(["cy", "di"], "outlaws").resign(original.player("cy"))
    record = over.record()
    back_up(original.settings.data, backup.data)
    running.play_out()
    with Site(backup, original.clock) as site:
        site.restart()
        running, waiting = seen_from(site, running), seen_from(site, waiting)
        assert (types(running)[-2:], types(waiting)) == (["started", "restored"], ["opened", "restored"])
        assert "restored from a backup" in running.feed()[-1]["text"]
        assert {(table.view()["rated"], bool(table.view()["restored_at"])) for table in (running, waiting)} == {
            (False, True)
        }
        assert seen_from(site, over).record() == record
        for person in waiting.people:
            ok(person.post(f"{waiting.path}/seats"))
        for table in (running, waiting):
            report = audit(table.play_out().record())
            assert (report.ok, report.interventions[0].kind) == (True, "restore")
        assert ok(site.anyone.get("/v1/games/outlaws/leaderboard"))["items"] == []


def test_a_player_whose_move_a_restore_undid_has_all_their_time_again(original, backup):
    table = original.start(["ann", "bo"], "outlaws", clock={"per_move": 60})
    original.pass_time(59)
    back_up(original.settings.data, backup.data)
    original.pass_time(600)
    with Site(backup, original.clock) as site:
        site.work()
        deadlines = {millis(waiting["deadline"]) for waiting in seen_from(site, table).view()["waiting_for"]}
    assert deadlines == {original.clock() + 60 * SECOND}


def test_cursors_from_the_lost_future_start_afresh(original, backup):
    table, ann = original.start(options=ONE_HAND), original.player("ann")
    back_up(original.settings.data, backup.data)
    for _ in range(9):
        table.step()
    cursor = ok(ann.get("/v1/me/changes"))["next"]
    with Site(backup, original.clock) as site:
        table, ann = seen_from(site, table), ann.on(site)
        for _ in range(3):
            site.start(["w", "x", "y", "z"])
        page = ok(ann.get("/v1/me/changes", cursor=cursor))
        assert [item["id"] for item in page["items"]] == [table.id]
        assert ok(ann.get("/v1/me/changes", cursor=page["next"]))["items"] == []
        assert table.view(after=15, wait=60)["n"] == 7
        assert [entry["type"] for entry in table.feed(after=15, wait=60)] == ["restored"]
        with ann.stream(f"{table.path}/entries", {"Last-Event-ID": "15"}) as stream:
            assert next_event(stream)["type"] == "restored"


def test_a_backup_stays_one_through_the_operators_commands(original, backup):
    table = original.start()
    back_up(original.settings.data, backup.data)
    assert kifu(original, "admin", "audit", "--data", str(backup.data)).exit_code == 0
    with Site(backup, original.clock) as site:
        assert types(seen_from(site, table))[-1] == "restored"


def test_moving_a_stopped_installation_changes_nothing(tmp_path):
    with Site(Settings(tmp_path / "here")) as site:
        table = site.start(rated=True)
        before = table.view()
    shutil.move(tmp_path / "here", tmp_path / "there")
    with Site(Settings(tmp_path / "there"), site.clock) as moved:
        assert seen_from(moved, table).view() == before


def test_an_operator_marks_a_restore_that_kifu_cannot_know_of(site):
    table = site.start(rated=True)
    cursor = ok(table.people[0].get("/v1/me/changes"))["next"]
    assert kifu(site, "admin", "restored").stdout == "Unfinished tables marked as restored: 1.\n"
    assert (types(table)[-1], table.view()["rated"]) == ("restored", False)
    assert ok(table.people[0].get("/v1/me/changes", cursor=cursor))["items"][0]["restored_at"]


def test_a_second_server_on_one_data_folder_is_refused(tmp_path):
    with Kifu("serve", data=tmp_path):
        assert "Another `kifu serve` is using" in refusal("serve", "--port", "0", data=tmp_path)
    with Kifu("serve", data=tmp_path) as next_one:
        assert "is serving" in next_one.greeting
