from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Thread

import httpx
import pytest
from redis import Redis

from benchmarks.rig.ports import free_port
from service.storage.clock import SystemClock
from tests.support.operations import logged, node, samples
from tests.support.programs import Kifu
from tests.support.short_games import ONE_HAND
from tests.support.site import eventually, ok
from workers.broker import IN_PROCESS, TaskPublisher, celery_app
from workers.tasks import Task, TaskQueue

WITH_BOTS = ["ann", "bot:basic", "bot:basic", "bot:basic"]


@pytest.fixture
def api(postgres_settings, redis):
    with node(postgres_settings, SystemClock(), broker_url=redis.url) as site:
        yield site


def worker_of(site, **settings):
    return Kifu("worker", database_url=site.settings.database_url, broker_url=site.settings.broker_url, **settings)


def bots_pass(site):
    table = site.start(WITH_BOTS)
    return eventually(lambda: len(table.view()["waiting_for"]) == 1)


def queued(redis, queue):
    with Redis.from_url(redis.url) as client:
        return client.llen(queue)


def test_a_worker_that_starts_before_redis_finds_it_and_finds_it_again_when_it_was_emptied(api, redis):
    redis.crash()
    with worker_of(api) as worker:
        for _ in range(2):
            table = api.start(WITH_BOTS)
            redis.start()
            eventually(lambda table=table: len(table.view()["waiting_for"]) == 1)
            redis.crash()
        assert worker.stop() == 0
        assert "broker_unreachable" in {line["event"] for line in logged(worker)}


def test_a_worker_times_a_player_out_and_serves_its_own_metrics(api):
    port = free_port()
    with worker_of(api, metrics_port=port):
        table = api.start(WITH_BOTS, clock={"per_move": 1, "on_timeout": "forfeit"})
        eventually(lambda: table.view()["status"] == "finished")

        def scraped():
            return samples(httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text)

        eventually(lambda: scraped().get(("kifu_tasks_total", "done", "timeout")))
        assert scraped()["kifu_overdue_seconds", "timeout"] == 0


@pytest.mark.parametrize("failure", ["down", "frozen"])
def test_moves_do_not_wait_for_a_broker_that_is_away(api, redis, failure):
    table = api.start(WITH_BOTS, options=ONE_HAND)
    with ThreadPoolExecutor() as threads, getattr(redis, failure)():
        # About forty of its moves make a bot's move due, and each would wait five seconds for a frozen broker.
        threads.submit(table.play_out).result(60)
        assert ok(api.anyone.get("/readyz"))
        assert ok(api.anyone.post("/v1/players", {"name": "zed"}))


def test_a_task_that_two_sweeps_find_is_queued_once_and_on_its_own_queue(api, redis):
    tasks = api.service.background.tasks
    publishers = [TaskPublisher(redis.url, tasks) for _ in range(2)]
    for number, publisher in enumerate(publishers):
        publisher.send("bot", ("a table", 1, 2))
        publisher.send("timeout", ("a table", 0, number))
        Thread(target=publisher.publish_until_closed, daemon=True).start()
    eventually(lambda: queued(redis, "timeouts") == 2)
    assert queued(redis, "bots") == 1
    for publisher in publishers:
        publisher.close()


def test_a_worker_needs_no_broker_beside_a_server_on_sqlite(tmp_path, postgres_settings):
    on_sqlite = replace(postgres_settings, database_url=None, data=tmp_path / "data")
    with node(on_sqlite, SystemClock()) as site, Kifu("worker", data=on_sqlite.data):
        assert bots_pass(site)


def test_a_copy_of_a_task_that_is_still_running_does_nothing():
    runs = []

    def run(table_id):
        runs.append(table_id)
        if len(runs) == 1:
            registered("a table")
            registered("another")

    registered = celery_app(IN_PROCESS, [Task("bot", TaskQueue("bots", 1), run, list)]).tasks["kifu.bot"]
    registered("a table")
    assert runs == ["a table", "another"]
    registered("a table")
    assert runs == ["a table", "another", "a table"]
