import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.support.live import signed_up
from tests.support.operations import first_move, samples
from tests.support.programs import Kifu
from tests.support.site import eventually

STOPPERS = {
    "SIGTERM": lambda kifu: kifu.process.terminate(),
    "Ctrl-C": lambda kifu: kifu.signal(signal.SIGINT),
}
if psutil.LINUX:
    # Linux hands a signal that is sent to a thread's id to that thread. It may do so with any other signal too.
    STOPPERS["SIGTERM in another thread"] = lambda kifu: os.kill(
        psutil.Process(kifu.process.pid).threads()[1].id, signal.SIGTERM
    )
THINKING = {"game": "hearts", "seats": ["me", "bot:strong", "bot:strong", "bot:basic"]}


def family(kifu):
    return psutil.Process(kifu.process.pid).children(recursive=True)


def gone(processes):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return eventually(lambda: not any(map(running, processes)))


def opened_with_thinking_bots(ann):
    path = "/v1/tables/" + ann.post("/v1/tables", json=THINKING).json()["id"]
    eventually(lambda: len(ann.get(path).json()["waiting_for"]) == 1)
    return path, ann.get(path).json()


def half_sent(server, ann, path, body):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST {path} HTTP/1.1\r\nHost: kifu\r\nAuthorization: {ann.headers['Authorization']}\r\n"
    connection.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
    assert b"100 Continue" in connection.recv(100)
    return connection


@pytest.mark.parametrize("stopper", STOPPERS)
def test_a_server_that_is_stopped_releases_its_waiters_and_answers_the_move_in_flight(tmp_path, stopper):
    with (
        Kifu("serve", data=tmp_path / "data") as server,
        signed_up(server.url, "ann") as ann,
        ThreadPoolExecutor() as threads,
    ):
        path, view = opened_with_thinking_bots(ann)
        poll = threads.submit(ann.get, path, params={"after": view["n"], "wait": 30})
        stream = threads.submit(ann.get, path, headers={"Accept": "text/event-stream"})
        eventually(lambda: samples(ann.get("/metrics").text)["kifu_waiters",] == 2)
        move, children = json.dumps(first_move(view)), family(server)
        with half_sent(server, ann, f"{path}/moves", move) as in_flight:
            STOPPERS[stopper](server)
            assert poll.result(20).json()["n"] == view["n"]
            assert stream.result(20).status_code == 200
            in_flight.sendall(move.encode())
            assert in_flight.recv(100).startswith(b"HTTP/1.1 200")
        assert server.ended() == 0
        assert gone(children)
        assert server.log == ""


@pytest.mark.parametrize("stopper", STOPPERS)
def test_a_worker_that_is_stopped_stops_its_bot_processes(postgres_settings, redis, stopper):
    urls = {"database_url": postgres_settings.database_url, "broker_url": redis.url}
    with (
        Kifu("serve", "--no-worker", **urls) as server,
        Kifu("worker", **urls) as worker,
        signed_up(server.url, "ann") as ann,
    ):
        opened_with_thinking_bots(ann)
        ann.post("/v1/tables", json={"game": "hearts", "seats": ["bot:basic"] * 4})
        children = family(worker)
        STOPPERS[stopper](worker)
        assert worker.ended() == 0
        assert children
        assert gone(children)
        assert worker.log == ""


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("moment", ["starting", "searching"])
def test_stopping_the_process_group_logs_no_bot_fault_and_stores_no_fallback_move(tmp_path, signal_number, moment):
    with Kifu("serve", data=tmp_path / "data", think_ms=4000) as server, signed_up(server.url, "ann") as ann:
        table = ann.post("/v1/tables", json={"game": "hearts", "seats": ["me", *["bot:strong"] * 3]}).json()

        def bot_processes():
            started = [child for child in family(server) if "spawn_main" in " ".join(child.cmdline())]
            return [child for child in started if moment == "starting" or child.nice() > psutil.Process().nice()]

        children = eventually(bot_processes)
        server.signal(signal_number)
        assert server.ended() == 0
        assert gone(children)
        assert server.log == ""
    if moment == "starting":
        with Kifu("serve", "--no-worker", data=tmp_path / "data") as server:
            assert httpx.get(f"{server.url}/v1/tables/{table['id']}").json()["n"] == table["n"]


def test_the_bots_processes_end_when_the_server_is_killed(tmp_path):
    with Kifu("serve", data=tmp_path / "data") as server, signed_up(server.url, "ann") as ann:
        opened_with_thinking_bots(ann)
        children = family(server)
        server.process.kill()
        assert children
        assert gone(children)
