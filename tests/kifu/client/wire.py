"""Connects clients to a `Site` in this process, and can lose or change what passes between them."""

import json

import httpx

from kifu.client import Client, Refused

URL = "http://kifu.test"


class Wire(httpx.BaseTransport):
    def __init__(self, site, folder):
        self.site, self.folder = site, folder
        self.requests, self.operations, self._faults = [], set(), []
        self.loses_first_answer = lambda operation: False

    def client(self, token=None, folder="private", **more):
        return Client(URL, token, folder=self.folder / folder, transport=self, **more)

    def player(self, name, **more):
        client = self.client(**more)
        client.sign_up(name)
        return client

    def restarted(self, client, **more):
        return self.client(client.token, client.store.folder.name, **more)

    def once(self, method, ending, fault):
        """The next such request is answered by `fault(send)`, where `send()` gives the server's answer."""
        self._faults.append((method, ending, fault))

    def sent(self, method, ending):
        return [each.content for each in self.requests if each.method == method and each.url.path.endswith(ending)]

    def handle_request(self, request):
        self.requests.append(request)
        for index, (method, ending, fault) in enumerate(self._faults):
            if request.method == method and request.url.path.endswith(ending):
                del self._faults[index]
                return fault(lambda: self._send(request))
        return self._send(request)

    def _send(self, request):
        operation = None

        def application(environ, start_response):
            nonlocal operation
            body = self.site.client.application(environ, start_response)
            operation = environ.get("kifu.operation")
            return body

        answer = httpx.WSGITransport(application).handle_request(request)
        answer.read()
        self.operations.add(operation)
        if request.method != "GET" and self.loses_first_answer(operation) and self.requests.count(request) == 1:
            raise httpx.ReadError("reset")
        return answer

    def play_out(self, *clients, table):
        """Plays the first legal action for each client, and the bots' moves, to the game's end."""
        while clients[0].view(table)["status"] == "playing":
            self.site.work()
            for client in clients:
                if decision := (view := client.view(table))["decision"]:
                    client.move(view, decision["legal"][0])
        return table


def answer_lost(send):
    send()
    raise httpx.ReadError("reset")


def request_lost(send):
    raise httpx.WriteError("reset")


def changed(change):
    """Returns a fault in which `change` edits the answer's JSON."""

    def fault(send):
        answer = json.loads(send().content)
        change(answer)
        return httpx.Response(200, json=answer)

    return fault


def refusal(call, *arguments, **more):
    try:
        call(*arguments, **more)
    except Refused as refused:
        return refused.status, refused.code
    raise AssertionError("it was not refused")
