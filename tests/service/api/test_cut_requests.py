"""Requests as granian hands them over: bodies that end early, and headers that are not ASCII."""

import json
import re
import socket
from http.client import HTTPResponse

import pytest

from service.api.routes import ENDPOINTS
from tests.support.live import signed_up, unique_name

CUT = {
    "no byte": b"Content-Length: 20\r\n\r\n",
    "whole JSON": b"Content-Length: 20\r\n\r\n{}",
    "no chunk": b"Transfer-Encoding: chunked\r\n\r\n",
    "blank chunk": b"Transfer-Encoding: chunked\r\n\r\n1\r\n \r\n",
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
            assert (status, list(problem.get("errors", ()))) == (400, ["body"]), endpoint.path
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
