from copy import deepcopy

import pytest

from benchmarks.faults import checks
from benchmarks.faults.cluster import QUICK_FAULTS
from benchmarks.faults.players import Observed
from benchmarks.faults.run import Plan, run
from domain.games import GAMES
from tests.support.programs import need
from tests.support.site import Site


def test_nothing_is_lost_while_nodes_workers_redis_and_postgresql_fail():
    need("initdb")
    need("redis-server")
    plan = Plan(seed=1, kinds=QUICK_FAULTS, faults=len(QUICK_FAULTS), moves=300, parties=8, calm_seconds=1)
    outcome = run(plan)
    assert outcome.violations == []
    assert set(outcome.tables) == set(GAMES)
    assert len(outcome.faults) == len(QUICK_FAULTS)
    assert all([outcome.moves["player"], outcome.moves["bot"], outcome.entries["forfeited"], outcome.retries])
    assert all([outcome.signatures, outcome.bots["checked"], outcome.moves["plan"], outcome.notices])
    assert outcome.tournaments
    assert outcome.streamed == outcome.entries.total()


@pytest.fixture
def played(postgres_settings):
    """A site, a record with a move and timeouts, and what its players received."""
    with Site(postgres_settings) as site:
        table = site.start(clock={"per_move": 5})
        observed = Observed(table.id, [table.step()["receipt"]])
        site.pass_time(6)
        site.work()
        yield site, table.resign(*table.people[:3]).record(), observed


def test_the_checks_notice_a_lost_move_a_double_move_and_an_early_timeout(played):
    _, record, observed = played

    def violations(record=record, receipts=observed.receipts, deadlines=observed.deadlines, **sent):
        told = Observed(observed.table, receipts, deadlines, **sent)
        return " ".join(checks.of_a_table(record, told, checks.full_audit(record, told, [])))

    move, timeout = [entry for entry in record["entries"] if entry["type"] == "moved"][:2]
    lost, doubled = deepcopy(record), deepcopy(record)
    lost["entries"].remove(move)
    doubled["entries"].insert(move["n"], move)
    assert violations() == ""
    assert "receipts fails" in violations(lost)
    assert "2 times" in violations(doubled)
    assert "was told had failed" in violations(receipts=[])
    assert "before the deadline" in violations(deadlines={(timeout["seat"], timeout["decision"]): "2099"})
    assert "signature that its player sent" in violations(signed={(move["seat"], move["decision"]): {"seen": 1}})
    asked = move["seat"], move["decision"]
    assert "had planned" in violations(deadlines={asked: "2099"}, planned={asked: {"type": "other"}})


def test_the_checks_notice_a_notice_that_is_missing_or_comes_as_two():
    record = {"table": "t", "entries": [{"type": "joined", "seat": 0, "player": "ann"}]}
    ended = {"type": "table.ended", "data": {"table": "t", "player": "ann"}}
    for ids, violations in [("aa", 0), ("", 1), ("ab", 1)]:
        assert len(list(checks.of_the_notices([record], [(one, ended) for one in ids]))) == violations


def test_the_checks_notice_a_stream_that_skips_or_repeats_an_entry():
    entries, first, second = [{"n": 1, "hash": "a"}, {"n": 2, "hash": "b"}], (1, "a"), (2, "b")
    for received, violations in [([first, second], 0), ([second], 1), ([first, first, second], 1)]:
        assert len(list(checks.of_a_stream({"entries": entries}, received))) == violations


def test_the_checks_notice_a_read_model_that_is_wrong(played):
    site = played[0]
    assert list(checks.of_the_read_models(site.service)) == []
    with site.service.database.writing() as db:
        db.exec_driver_sql("DELETE FROM members")
    assert list(checks.of_the_read_models(site.service)) == ["the read model members differs from its rebuild"]
