"""The nginx example of docs/operating.md. Only its ports and its certificate's path are replaced."""

import re
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from benchmarks.rig.kifu import ROOT, started_together
from benchmarks.rig.ports import free_port
from benchmarks.rig.servers import Nginx
from service.server.connection import IDLE_SECONDS
from tests.support.certificates import self_signed
from tests.support.programs import Kifu, need
from tests.support.receiver import Receiver

PAGE = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"^```nginx\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def nodes(postgres):
    url = postgres.new_database()
    with started_together(*(Kifu("serve", "--no-worker", database_url=url, proxies=1) for _ in range(2))) as started:
        yield started


@pytest.fixture
def proxy_to(tmp_path):
    need("nginx")
    certificate = self_signed(tmp_path, "127.0.0.1")

    @contextmanager
    def client_of_nginx(first_port, second_port):
        nginx = Nginx()
        here = {
            "127.0.0.1:8000": f"127.0.0.1:{first_port}",
            "127.0.0.1:8001": f"127.0.0.1:{second_port}",
            "listen 443": f"listen 127.0.0.1:{nginx.port}",
            "/etc/kifu/cert.pem": str(certificate),
            "/etc/kifu/key.pem": str(certificate),
        }
        assert all(EXAMPLE.count(text) == 1 for text in here)
        nginx.configure(re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], EXAMPLE))
        url, trust = f"https://127.0.0.1:{nginx.port}", ssl.create_default_context(cafile=certificate)
        with nginx, httpx.Client(base_url=url, verify=trust, timeout=30, trust_env=False) as client:
            yield client

    return client_of_nginx


def sign_up(client, name):
    signed_up = client.post("/v1/players", json={"name": name})
    assert signed_up.status_code == 201
    client.headers["Authorization"] = f"Bearer {signed_up.json()['token']}"


def open_tables(client, count):
    return [client.post("/v1/tables", json={"game": "hearts"}).status_code for _ in range(count)]


def test_a_restarted_node_is_used_at_once_so_a_rolling_restart_fails_no_request(nodes, proxy_to):
    with proxy_to(*(node.port for node in nodes)) as client, ThreadPoolExecutor() as background:
        sign_up(client, "ann")
        for node in nodes:
            node.stop()
            try:
                assert open_tables(client, 4) == [201] * 4
            finally:
                starting = background.submit(node.start)
            # Requests keep failing on it until the moment that it is back, however long it takes to start.
            while not starting.done():
                assert client.get("/healthz").status_code == 200
            starting.result()


def test_a_post_that_a_node_took_and_never_answered_is_not_sent_to_another(nodes, proxy_to):
    with proxy_to(*(node.port for node in nodes)) as client:
        sign_up(client, "bo")
    with Receiver() as dying, proxy_to(dying.server_port, nodes[0].port) as through_dying:
        dying.answer = lambda receiver, write: None
        through_dying.headers["Authorization"] = client.headers["Authorization"]
        assert (sorted(open_tables(through_dying, 2)), len(dying.received)) == ([201, 502], 1)
    mine = httpx.get(f"{nodes[0].url}/v1/me/tables", headers=client.headers, trust_env=False)
    assert len(mine.json()["items"]) == 1


def test_a_machine_that_accepts_no_connection_is_passed_over(nodes, proxy_to):
    # With its backlog full, a socket ignores a connection attempt as a machine that is switched off does.
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as silent,
        socket.create_connection(silent.getsockname()),
        proxy_to(silent.getsockname()[1], nodes[0].port) as client,
    ):
        sign_up(client, "cy")
        assert open_tables(client, 2) == [201, 201]


def test_a_stream_is_not_buffered_and_metrics_are_hidden(nodes, proxy_to):
    with proxy_to(*(node.port for node in nodes)) as client:
        sign_up(client, "di")
        table = client.post("/v1/tables", json={"game": "hearts"}).json()["id"]
        with client.stream("GET", f"/v1/tables/{table}", headers={"Accept": "text/event-stream"}) as stream:
            assert table in next(line for line in stream.iter_lines() if line.startswith("data: "))
        assert {client.get(path).status_code for path in ("/metrics", "/metrics/", "/%6detrics")} == {404}


def test_nginx_closes_an_idle_connection_before_a_node_would():
    """Otherwise a POST could be sent on a connection that the node is closing, and fail."""
    (seconds,) = re.findall(r"keepalive_timeout (\d+)s;", EXAMPLE.partition("}")[0])
    assert int(seconds) < IDLE_SECONDS


def test_while_no_node_is_up_a_browsers_stream_is_told_to_come_back(proxy_to):
    with proxy_to(free_port(), free_port()) as client:
        stream = client.get("/v1/tables/any", headers={"Accept": "text/event-stream"})
        assert (stream.status_code, stream.headers["Content-Type"]) == (200, "text/event-stream")
        assert (stream.text, client.get("/v1/tables/any").status_code) == ("retry: 2000\n\n", 502)
