"""What one caller can do within the limits, against a real server. `benchmarks.hostile` measures the same at length."""

import json
import socket
from collections import Counter
from contextlib import ExitStack
from http.client import HTTPResponse

import httpx
import psutil
import pytest

from domain.canonical import millis
from service.application.limits import WAITS_A_CALLER
from service.process.server import COSTLY_READS_A_CALLER
from service.storage.clock import SystemClock
from tests.support.live import signed_up, unique_name
from tests.support.operations import first_move, samples
from tests.support.programs import Kifu
from tests.support.site import eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Kifu("serve", data=tmp_path_factory.mktemp("data"), rate_limits="on") as started:
        yield started
        assert started.log == ""


@pytest.fixture
def sockets():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def ann(server):
    with signed_up(server.url, unique_name("ann")) as client:
        yield client


def sent(server, sockets, request):
    connection = sockets.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
    connection.sendall(request.encode())
    return connection


def get(path, *headers):
    return "".join(f"{line}\r\n" for line in (f"GET {path} HTTP/1.1", "Host: kifu", *headers, ""))


def response(connection):
    (received := HTTPResponse(connection)).begin()
    return received


def new_table(player):
    """One that waits for the player alone."""
    view = player.post("/v1/tables", json={"game": "hearts"}).json()
    path = f"/v1/tables/{view['id']}"
    eventually(lambda: len(player.get(path).json()["waiting_for"]) == 1)
    return path, player.get(path).json()


def can_move(player):
    path, view = new_table(player)
    return player.post(f"{path}/moves", json=first_move(view)).status_code == 200


def waiters(server):
    return samples(httpx.get(f"{server.url}/metrics").text)["kifu_waiters",]


def test_unfinished_uploads_hold_no_thread_and_stop_nobody(server, sockets, ann):
    for _ in range(600):
        sent(server, sockets, "POST /v1/players HTTP/1.1\r\nHost: kifu\r\nContent-Length: 100\r\n\r\n{")
    assert ann.get("/healthz").status_code == 200
    assert can_move(ann)
    assert psutil.Process(server.process.pid).num_threads() < 100


@pytest.mark.parametrize("headers", [(), ("Accept: text/event-stream",)], ids=["long-polls", "streams"])
def test_a_closed_connection_frees_its_place_at_once(server, sockets, ann, headers):
    path, view = new_table(ann)
    request = get(f"{path}?after={view['n']}&wait=120", f"Authorization: {ann.headers['Authorization']}", *headers)
    for _ in range(WAITS_A_CALLER):
        sent(server, sockets, request)
    eventually(lambda: waiters(server) == WAITS_A_CALLER)
    assert psutil.Process(server.process.pid).num_threads() < WAITS_A_CALLER
    assert ann.get(path, params={"after": view["n"], "wait": 0.01}).status_code == 429
    sockets.close()
    # Sooner than a keep-alive could have shown that they are gone.
    eventually(lambda: waiters(server) == 0, seconds=5)
    assert ann.get(path, params={"after": view["n"], "wait": 0.01}).status_code == 200


def test_costly_reads_are_bounded_for_each_caller_and_others_still_get_theirs(server, sockets, ann):
    table = ann.post("/v1/tables", json={"game": "hearts", "seats": ["bot:random"] * 4}).json()
    path = f"/v1/tables/{table['id']}"
    eventually(lambda: ann.get(path).json()["status"] == "finished")
    flood = [sent(server, sockets, get(f"{path}/audit")) for _ in range(5 * COSTLY_READS_A_CALLER)]
    assert ann.get(f"{path}/audit").json()["ok"]
    assert can_move(ann)
    statuses = Counter((reply.status, reply.getheader("Retry-After")) for reply in map(response, flood))
    assert statuses.keys() == {(200, None), (429, "2")}
    assert statuses[200, None] >= COSTLY_READS_A_CALLER


def test_every_one_of_a_crowd_of_spectators_gets_every_view(server, sockets, ann):
    path, view = new_table(ann)
    crowd = [response(sent(server, sockets, get(path, "Accept: text/event-stream"))) for _ in range(WAITS_A_CALLER)]
    assert ann.post(f"{path}/moves", json=first_move(view)).status_code == 200
    last = ann.post(f"{path}/resign").json()["n"]
    (events,) = {stream.read() for stream in crowd}
    views = [json.loads(event.partition(b"data: ")[2]) for event in events.split(b"\n\n")[:-1]]
    assert [seen["n"] for seen in views] == [*range(view["n"], last - 1), last]
    assert {seen["you"] for seen in views} == {None}


def test_time_in_which_no_request_can_be_served_is_an_outage_though_the_process_lives(tmp_path):
    with Kifu("serve", data=tmp_path / "data") as server, signed_up(server.url, "ann") as ann:
        terms = {"game": "outlaws", "clock": {"per_move": 3, "on_timeout": "forfeit"}}
        view, process = ann.post("/v1/tables", json=terms).json(), psutil.Process(server.process.pid)
        path, deadline = f"/v1/tables/{view['id']}", millis(view["decision"]["deadline"])
        limits = process.rlimit(psutil.RLIMIT_NOFILE)
        process.rlimit(psutil.RLIMIT_NOFILE, (1, limits[1]))
        eventually(lambda: SystemClock().now() > deadline + 1500)
        process.rlimit(psutil.RLIMIT_NOFILE, limits)
        eventually(lambda: "extended" in [entry["type"] for entry in ann.get(f"{path}/entries").json()["items"]])
