"""A proxy on the loopback address that loses answers, and kills the server behind it."""

import json
import urllib.error
import urllib.request
from collections import Counter, defaultdict
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

FAULTS = {"none": 94, "answer lost": 3, "answer cut short": 2, "busy": 1}


class BadNetwork(ThreadingHTTPServer):
    """The proxy. It records every receipt that the server gave, including those in lost responses.

    `falsify` changes the answer to each join and move.
    """

    def __init__(self, kifu, kill_after, falsify=None):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.kifu, self.kill_after, self.url = kifu, kill_after, f"http://127.0.0.1:{self.server_port}"
        self.faults, self.requests, self.receipts = Counter(), Counter(), defaultdict(list)
        self.authorization, self.most_waiting, self.waiting = None, 0, 0
        self.falsify = falsify
        self._rng, self._restarts = Random(5), []

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()
        for restart in self._restarts:
            restart.join()

    def choose_fault(self, kind):
        """Chooses the fault for a request. The first response of each kind is always lost."""
        self.requests[kind] += 1
        if self.kill_after.get(kind) == self.requests[kind]:
            chosen = "killed"
        elif self.requests[kind] == 1:
            chosen = "answer lost"
        else:
            (chosen,) = self._rng.choices(list(FAULTS), list(FAULTS.values()))
        self.faults[chosen] += 1
        return chosen

    def kill_and_restart(self):
        self.kifu.kill()
        self._restarts.append(Thread(target=self.kifu.start))
        self._restarts[-1].start()


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        network, kind = self.server, self.path.partition("?")[0].rpartition("/")[2]
        kind = kind if kind.isalpha() else "view"
        try:
            code, content_type, body = self._ask()
        except (OSError, HTTPException):
            return
        if kind == "moves" and code == 200:
            receipt = json.loads(body)["receipt"]
            network.receipts[receipt["table"]].append(receipt)
        if network.falsify and kind in ("seats", "moves"):
            body = json.dumps(network.falsify(json.loads(body))).encode()
        match network.choose_fault(kind):
            case "none":
                self._answer(code, {"Content-Type": content_type, "Content-Length": len(body)}, body)
            case "answer cut short":
                self._answer(code, {"Content-Type": content_type, "Content-Length": len(body)}, body[:-9])
            case "busy":
                self._answer(503, {"Retry-After": 0}, b"")
            case "killed":
                network.kill_and_restart()

    do_POST = do_GET

    def _ask(self):
        network, waits = self.server, "wait=" in self.path
        sent = self.rfile.read(int(self.headers["Content-Length"])) if self.command == "POST" else None
        network.authorization = self.headers["Authorization"]
        network.waiting += waits
        network.most_waiting = max(network.most_waiting, network.waiting)
        try:
            answer = urllib.request.urlopen(urllib.request.Request(network.kifu.url + self.path, sent, self.headers))
        except urllib.error.HTTPError as refusal:
            answer = refusal
        finally:
            network.waiting -= waits
        with answer:
            return answer.status, answer.headers["Content-Type"], answer.read()

    def _answer(self, code, headers, body):
        self.send_response_only(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
