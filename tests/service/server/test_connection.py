"""Connections on a loop whose clock the test moves."""

import json
from dataclasses import dataclass

import pytest

from service.server.connection import BODY_SECONDS, IDLE_SECONDS, STALLED_SECONDS, Connection
from service.server.listener import Listener

GET = b"GET / HTTP/1.1\r\nHost: kifu\r\n\r\n"
UPLOAD = b"POST / HTTP/1.1\r\nContent-Length: 60000\r\n\r\n"


@dataclass(eq=False)
class Timer:
    at: float
    callback: object

    def cancel(self):
        self.callback = None


class Loop:
    def __init__(self):
        self.now, self.timers = 0, []

    def time(self):
        return self.now

    def call_at(self, at, callback):
        self.timers.append(Timer(at, callback))
        return self.timers[-1]

    def advance(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer.at <= end]:
            self.timers.remove(timer := min(due, key=lambda timer: timer.at))
            self.now = timer.at
            if timer.callback:
                timer.callback()
        self.now = end


class Client:
    """The transport, as a client that reads only when it is told to."""

    def __init__(self, server):
        self.unread, self.closed, self.connection = b"", False, Connection(server.listener, server.loop)
        self.connection.connection_made(self)

    def send(self, data):
        self.connection.data_received(data)
        return self

    @property
    def problem(self):
        return self.unread and json.loads(self.unread.partition(b"\r\n\r\n")[2])["code"]

    def write(self, data):
        self.unread += data
        if len(self.unread) > 8192 and not self.connection.is_backed_up:
            self.connection.pause_writing()

    def abort(self):
        self.closed = True

    close = abort

    def is_closing(self):
        return self.closed

    def get_write_buffer_size(self):
        return len(self.unread)

    def get_extra_info(self, name):
        return "127.0.0.1", 1

    def set_write_buffer_limits(self, high):
        pass

    def write_eof(self):
        pass


class Server:
    def __init__(self):
        self.loop, self.served = Loop(), []
        self.listener = Listener(lambda connection, request: self.served.append(request), most_connections=2000)


@pytest.fixture
def server():
    return Server()


def test_a_body_has_a_deadline_that_trickling_does_not_move(server):
    client = Client(server).send(UPLOAD)
    for _ in range(BODY_SECONDS - 1):
        server.loop.advance(1)
        client.send(b" ")
    assert not client.problem
    server.loop.advance(1)
    assert (client.problem, server.served) == ("request_timeout", [])


def test_headers_have_a_deadline_and_a_request_that_is_being_served_has_none(server):
    slow, served = Client(server).send(b"GET / HTTP/1.1\r\n"), Client(server).send(GET)
    server.loop.advance(IDLE_SECONDS - 1)
    slow.send(b"Host: kifu\r\n")
    assert not slow.closed
    server.loop.advance(1)
    assert slow.closed
    server.loop.advance(3600)
    assert not served.closed
    served.connection.finish()
    server.loop.advance(IDLE_SECONDS)
    assert served.closed


def test_a_reader_is_dropped_once_it_takes_nothing(server):
    client = Client(server).send(GET)
    client.connection.write(b"x" * 100_000)
    for _ in range(3):
        client.unread = client.unread[1000:]
        server.loop.advance(STALLED_SECONDS)
    assert not client.closed
    server.loop.advance(STALLED_SECONDS)
    assert client.closed


def test_past_the_bound_on_memory_the_oldest_unfinished_uploads_are_dropped(server):
    waiter = Client(server).send(GET)
    uploads = [Client(server).send(UPLOAD + b" " * 59_000) for _ in range(1500)]
    assert [client.closed for client in (waiter, uploads[0], uploads[-1])] == [False, True, False]
    assert 60e6 < 59_000 * sum(not client.closed for client in uploads) < 68e6


def test_past_the_bound_on_connections_the_longest_idle_makes_room(server):
    waiter, *idle = [Client(server).send(GET), *(Client(server) for _ in range(2000))]
    assert [client.closed for client in (waiter, *idle[:2])] == [False, True, False]


def test_a_flood_of_pipelined_requests_is_cut_off(server):
    assert Client(server).send(GET * 5000).closed
    assert len(server.served) == 1
