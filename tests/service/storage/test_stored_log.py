from dataclasses import replace

import pytest
import sqlalchemy as sa

from domain.audit import audit
from domain.games import GAMES, game_added
from kifu import Result
from tests.support.disputes import column, kifu, won_by_first
from tests.support.short_games import ONE_HAND
from tests.support.site import ok

ALONE = ["ann", *["bot:basic"] * 3]


@pytest.mark.parametrize("change", ["UPDATE stored_events SET topic = 'x'", "DELETE FROM stored_events"])
def test_the_database_refuses_to_change_or_delete_an_event(site, change):
    table = won_by_first(site, "ann", "bo")
    with pytest.raises(sa.exc.DBAPIError, match="never changed or deleted"), site.service.database.writing() as db:
        db.execute(sa.text(change))
    assert ok(site.anyone.get(f"{table.path}/audit"))["ok"]


def test_a_row_with_a_strange_topic_stops_no_other_table(site):
    damaged = site.open()
    column("topic", "nonsense")(site, damaged.id, 1)
    bots = site.start(["bot:random"] * 4, options=ONE_HAND)
    site.work()
    assert bots.view()["status"] == "finished"


def test_a_table_keeps_the_rules_version_that_it_opened_with(site):
    old, first = site.start(ALONE, options=ONE_HAND), GAMES["hearts"]
    old.step()
    second = replace(first, version=2, result=lambda state: first.result(state) and Result("new", (1, 1, 1, 1), None))
    with game_added(second):
        site.restart()
        tables = [old.play_out(), site.start(ALONE, options=ONE_HAND).play_out()]
        reports = [audit(table.record()) for table in tables]
        assert [(r.ok, r.rules, r.result.reason) for r in reports] == [(True, 1, "played_out"), (True, 2, "new")]
        assert kifu(site, "admin", "audit").exit_code == 0
