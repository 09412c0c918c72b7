import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support.in_memory import InMemoryTables
from tests.support.site import eventually
from workers.bots.process_pool import PoolStopped, ProcessPool, search_cores


def process_id(observation, rng):
    return os.getpid()


def scheduling(observation, rng):
    return os.sched_getscheduler(0), sorted(os.sched_getaffinity(0))


def stuck_after_touching(path, observation, rng):
    path.touch()
    threading.Event().wait()


@pytest.fixture(scope="module")
def observation():
    table = InMemoryTables().start(["bot"] * 4).table
    return table.game.observe(table.opened.options, table.state, 0, tuple)


@pytest.fixture
def threads():
    with ThreadPoolExecutor(6) as executor:
        yield executor


def test_searches_that_are_asked_for_together_share_the_pools_processes(observation, threads):
    pool = ProcessPool(size=1, slow_after_seconds=1000)
    processes = set(threads.map(partial(pool.run, process_id, observation), range(6)))
    pool.stop()
    assert len(processes) == 1


def test_a_slow_search_lets_the_next_one_run(observation, threads, tmp_path):
    pool = ProcessPool(size=1, slow_after_seconds=0.2)
    stuck = threads.submit(pool.run, partial(stuck_after_touching, tmp_path / "began"), observation, 0)
    eventually((tmp_path / "began").exists)
    assert pool.run(process_id, observation, 0) != os.getpid()
    assert not stuck.done()
    pool.stop()


def test_stopping_ends_the_searches_that_wait_for_a_process(observation, threads, tmp_path):
    pool, bot = ProcessPool(size=1, slow_after_seconds=1000), partial(stuck_after_touching, tmp_path / "began")
    searches = [threads.submit(pool.run, bot, observation, 0) for _ in range(3)]
    eventually((tmp_path / "began").exists)
    pool.stop()
    assert [type(search.exception(30)) for search in searches] == [PoolStopped] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has scheduling policies.")
def test_a_search_keeps_to_its_cores_under_a_policy_that_cannot_starve_it(observation):
    pool = ProcessPool()
    found = pool.run(scheduling, observation, 0)
    pool.stop()
    assert found == (os.SCHED_BATCH, search_cores())
