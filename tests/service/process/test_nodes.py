from itertools import pairwise
from random import Random

import pytest

from domain.audit import audit
from service.application import limits
from service.bootstrap import assemble
from tests.support.clock import TestClock
from tests.support.operations import cut_off_listeners, node, seen_from
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, eventually, next_event, ok, problem, together


@pytest.fixture
def here(postgres_settings):
    with Site(postgres_settings) as site:
        yield site


@pytest.fixture
def there(postgres_settings, here):
    with node(postgres_settings, here.clock) as site:
        yield site


def test_nodes_that_start_together_on_an_empty_database_share_one_key(empty_settings):
    services = together(*[lambda: assemble(empty_settings)] * 5)
    assert len({key.key for service in services for key in service.operations.keys.listed()}) == 1
    assert len({service.operations.installation.derived_id("same") for service in services}) == 1
    for service in services:
        service.close()


def test_a_game_can_change_nodes_at_every_move(here, there):
    table = here.start(options=ONE_HAND)
    sides, receipts = [table, seen_from(there, table)], []
    while table.view()["status"] == "playing":
        sides.reverse()
        made = sides[0].step()
        assert sides[1].view()["receipt"] == made["view"]["receipt"]
        receipts.append(made["receipt"])
    assert audit(table.record(), receipts, [ok(there.anyone.get("/v1/keys"))["items"][0]["key"]]).ok


def test_a_key_made_on_one_node_signs_on_another(here, there):
    key = here.service.operations.keys.replace()
    assert there.start().view()["receipt"]["key"] == key


def test_a_move_on_one_node_wakes_a_long_poll_and_a_stream_on_another(here, there):
    table = here.start()
    n, stream = table.view()["n"], there.anyone.stream(table.path)
    assert next_event(stream)["n"] == n
    waiting = there.waiting(lambda: there.anyone.get(table.path, after=n, wait=30))
    table.step()
    assert ok(waiting.result(20))["n"] == next_event(stream)["n"] == n + 1
    stream.close()


def test_a_game_that_starts_on_one_node_wakes_an_inbox_on_another(here, there):
    ann = here.player("ann").on(there)
    waiting = there.waiting(lambda: ann.get("/v1/me/tables", turn="mine", wait=30))
    table = here.start()
    assert [item["id"] for item in ok(waiting.result(20))["items"]] == [table.id]


def test_a_line_of_chat_on_one_node_wakes_a_reader_on_another(here, there):
    table = here.start()
    waiting = there.waiting(lambda: table.people[1].on(there).get(f"{table.path}/chat", wait=30))
    ok(table.people[0].post(f"{table.path}/chat", {"text": "good luck"}))
    assert ok(waiting.result(20))["items"][0]["text"] == "good luck"


def test_a_move_made_while_a_listener_was_cut_off_wakes_its_waiters_when_it_is_back(here, there):
    table = here.start()
    n, move = table.view()["n"], table.some_move(table.people[0])
    waiting = there.waiting(lambda: there.anyone.get(table.path, after=n, wait=30))
    cut_off_listeners(here.settings.database_url)
    ok(table.move(table.people[0], move))
    assert ok(waiting.result(20))["n"] == n + 1


def test_a_line_said_while_a_listener_was_cut_off_wakes_its_readers_when_it_is_back(here, there):
    table = here.start()
    waiting = there.waiting(lambda: table.people[1].on(there).get(f"{table.path}/chat", wait=30))
    cut_off_listeners(here.settings.database_url)
    here.service.use_cases.chat.log.append(table.id, table.people[0].id, "still there?")
    assert ok(waiting.result(20))["items"][0]["text"] == "still there?"


def test_nodes_count_towards_one_rate_limit(postgres_settings, redis):
    with Site(postgres_settings, broker_url=redis.url) as here, Site(postgres_settings, broker_url=redis.url) as there:
        table = here.start()
        ann = table.people[0]
        for _ in range(int(limits.CHAT_LINES.allowed.split()[0])):
            here.service.operations.limits.spend(limits.CHAT_LINES, ann.id)
        assert problem(ann.on(there).post(f"{table.path}/chat", {"text": "hi"})) == (429, "rate_limited")


@pytest.mark.parametrize("seed", range(3))
def test_with_clocks_that_differ_time_never_runs_backwards_and_the_audit_passes(postgres_settings, seed):
    rng, clock = Random(seed), TestClock()
    later = TestClock()
    later.step(1.7)
    with Site(postgres_settings, clock) as behind, Site(postgres_settings, later) as ahead:
        table = behind.start(clock={"per_move": 20})
        sides = [table, seen_from(ahead, table)]
        for lapse in [0, 16, 0, 17, 0, 0, 40, 0, *[1] * 28, 0, 30, 0, 0]:
            clock.advance(seconds := lapse + rng.random() / 4)
            later.advance(seconds)
            for side in rng.sample(sides, 2):
                side.site.service.operations.heartbeat.refresh()
                side.site.work()
            if lapse == 0:
                rng.choice(sides).step()
        record = table.resign(*table.people[:3]).record()
        outages = ahead.service.operations.heartbeat.uptime().outages
    assert audit(record).ok
    assert {"extended", "timeout"} <= {entry.get("by", entry["type"]) for entry in record["entries"]}
    assert all(earlier["at"] <= later["at"] for earlier, later in pairwise(record["entries"]))
    assert len(outages) >= 3
    assert all(earlier.start < earlier.end <= later.start for earlier, later in pairwise(outages))


def test_two_sweeps_that_run_every_task_at_once_store_each_move_once(here, postgres_settings):
    with Site(postgres_settings, here.clock) as there:
        table = here.start(["ann", "bot:basic", "bot:basic", "bot:basic"], clock={"per_move": 5})

        def played_out():
            here.pass_time(6)
            together(here.work, there.work)
            return table.view()["status"] == "finished"

        eventually(played_out, seconds=1)
        assert audit(table.record()).ok
        assert table.view()["result"]["reason"] == "forfeited"
        assert here.read_models() == there.rebuilt_read_models()
