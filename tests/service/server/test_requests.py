"""Requests as they come over a socket: cut off, too large, pipelined, or not quite HTTP."""

import json
import re
import socket
from http.client import HTTPResponse

import pytest

from service.api.routes import ENDPOINTS
from service.server.messages import LARGEST_BODY, LARGEST_HEAD
from tests.support.live import signed_up, unique_name

CUT = {
    "no byte": b"Content-Length: 20\r\n\r\n",
    "whole JSON": b"Content-Length: 20\r\n\r\n{}",
    "no chunk": b"Transfer-Encoding: chunked\r\n\r\n",
    "blank chunk": b"Transfer-Encoding: chunked\r\n\r\n1\r\n \r\n",
    "no last chunk": b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
    "half a chunk": b'Transfer-Encoding: chunked\r\n\r\n14\r\n{"seed": "a',
}


@pytest.fixture
def ann(kifu):
    with signed_up(kifu.url, unique_name("ann")) as client:
        yield client


@pytest.fixture
def table(ann):
    seats = [f"@{ann.get('/v1/me').json()['name']}", "open"]
    return ann.post("/v1/tables", json={"game": "boss", "seats": seats}).json()["id"]


def connected(client, method, path, rest):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)
    head = f"{method} {path} HTTP/1.1\r\nHost: kifu\r\nAuthorization: {client.headers['Authorization']}\r\n"
    connection.sendall(head.encode() + rest)
    return connection


def answer(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read() or "null")


@pytest.mark.parametrize("cut", CUT)
def test_a_body_that_is_cut_off_changes_nothing_on_any_route(ann, table, cut):
    for endpoint in ENDPOINTS:
        if endpoint.method != "GET":
            connection = connected(ann, endpoint.method, re.sub("<.*?>", table, endpoint.path), CUT[cut])
            connection.shutdown(socket.SHUT_WR)
            status, problem = answer(connection)
            assert (status, problem["code"]) == (400, "malformed"), endpoint.path
    assert len(ann.get("/v1/me/tokens").json()["items"]) == 1
    view = ann.post(f"/v1/tables/{table}/seats", json={"seed": "mine"}).json()
    assert (view["n"], view["seed"]) == (2, "mine")


def test_a_whole_chunked_body_is_read(ann, table):
    assert ann.post(f"/v1/tables/{table}/seats", content=iter([b'{"seed"', b': "mine"}'])).json()["seed"] == "mine"


def test_a_header_that_is_not_ascii_is_refused_and_never_ignored(ann, table):
    asked = [
        (endpoint.method, re.sub("<.*?>", table, endpoint.path), header)
        for endpoint in ENDPOINTS
        for header in [*endpoint.headers, *["Accept"] * endpoint.streams]
    ]
    assert {header for *_, header in asked} >= {"Idempotency-Key", "Last-Event-ID", "If-None-Match", "Accept"}
    for method, path, header in asked:
        status, problem = answer(connected(ann, method, path, f"{header}: partie-é\r\n\r\n".encode()))
        assert (status, list(problem["errors"])) == (400, [header])
    assert ann.get(f"/v1/tables/{table}", headers={"Authorization": "Bearer é".encode()}).status_code == 401


@pytest.mark.parametrize("framing", [bytes, lambda body: iter([body[:9], body[9:]])], ids=["length", "chunked"])
def test_a_body_may_be_as_large_as_the_limit_and_no_larger(ann, table, framing):
    path = f"/v1/tables/{table}/seats"
    assert ann.post(path, content=framing(b"{}".ljust(LARGEST_BODY + 1))).json()["code"] == "too_large"
    assert ann.post(path, content=framing(b"{}".ljust(LARGEST_BODY))).json()["you"] == 0


@pytest.mark.parametrize("end", [b"", b"\r\n\r\n"], ids=["endless", "whole"])
def test_headers_that_are_too_large_are_refused(ann, end):
    assert answer(connected(ann, "GET", "/v1/me", b"Cookie: " + b"x" * LARGEST_HEAD + end))[0] == 431


@pytest.mark.parametrize(
    ("path", "rest"),
    [
        ("/a b", b"\r\n"),
        ("http://", b"\r\n"),
        ("/v1/players", b"Content-Length: -1\r\n\r\n"),
        ("/v1/players", b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{}"),
        ("/v1/players", b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"),
        ("/v1/players", b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n"),
    ],
)
def test_what_is_not_http_gets_400(ann, path, rest):
    status, problem = answer(connected(ann, "POST", path, rest))
    assert (status, problem["code"]) == (400, "malformed")


def test_an_offer_to_upgrade_is_passed_over_and_its_body_read(ann, table):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    assert ann.post(f"/v1/tables/{table}/seats", json={"seed": "mine"}, headers=offer).json()["seed"] == "mine"


def test_pipelined_requests_are_answered_in_order_and_head_has_no_body(ann):
    rest = b"\r\nHEAD /healthz HTTP/1.1\r\n\r\nGET /nothing HTTP/1.0\r\n\r\n"
    with connected(ann, "GET", "/healthz", rest) as connection, connection.makefile("rb") as received:
        whole = received.read()
    assert (re.findall(rb"HTTP/1.1 (\d+)", whole), whole.count(b'{"ok":true}')) == ([b"200", b"200", b"404"], 1)


def test_a_client_that_has_stopped_sending_still_gets_its_response(ann):
    connection = connected(ann, "GET", "/v1/me", b"\r\n")
    connection.shutdown(socket.SHUT_WR)
    assert answer(connection)[0] == 200
