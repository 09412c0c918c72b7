"""A webhook receiver on the loopback address, whose responses a test sets."""

import json
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def status(code, *headers):
    return lambda receiver, write: write("\r\n".join([f"HTTP/1.1 {code} Whatever", *headers, "", ""]).encode())


def silence(receiver, write):
    receiver.released.wait()
    status(204)(receiver, write)


def drip(opening):
    """Sends `opening`, and then a byte at a time until the caller disconnects."""

    def answer(receiver, write):
        write(opening)
        while not receiver.released.wait(0.01):
            write(b"x")

    return answer


class Receiver(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Answering)
        self.answer, self.received, self.connections = status(204), [], 0
        self.released, self.hung_up_on = Event(), Event()
        self.url = f"http://127.0.0.1:{self.server_port}/private-path"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()

    def get_request(self):
        self.connections += 1
        return super().get_request()

    @property
    def events(self):
        return [received.json["type"].removeprefix("table.") for received in self.received]

    @property
    def ids(self):
        return [received.headers["webhook-id"] for received in self.received]


class _Answering(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, dict(self.headers), body))
        with suppress(OSError):
            return self.server.answer(self.server, self.wfile.write)
        return self.server.hung_up_on.set()
