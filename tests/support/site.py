"""The whole service in this process, on a real database, with a clock that tests move and no threads of its own."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import replace
from random import Random
from threading import Barrier, Event
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from argon2 import PasswordHasher, profiles

from benchmarks.rig.seeds import seeds
from service.api.app import create_app
from service.application.accounts.passwords import Passwords
from service.bootstrap import assemble
from service.storage.schema import heartbeat
from tests.support.clock import TestClock
from tests.support.loop_rules import as_on_the_loop
from workers.sweep import Sweep

PEOPLE = ["ann", "bo", "cy", "di", "ed", "flo"]

_unread_events = WeakKeyDictionary()
_request = ContextVar("request", default=None)


def eventually(condition, seconds=60):
    """Polls until `condition` returns a true value, and returns it. For work in another thread or process."""
    for _ in range(seconds * 100):
        if found := condition():
            return found
        Event().wait(0.01)
    raise AssertionError("it never happened")


def together(*calls):
    """Makes the calls at the same instant, and returns their results."""
    barrier = Barrier(len(calls))

    def released(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(released, calls))


def problem(response):
    assert response.content_type == "application/problem+json", response.text
    assert response.json["status"] == response.status_code
    return response.status_code, response.json["code"]


def ok(response):
    assert response.status_code < 300, response.text
    return response.json


def _seed_for_request():
    """Returns a seed that depends on who sent which request, so that the order of concurrent requests changes none."""
    return seeds().next(_request.get())


class Site:
    def __init__(self, settings, clock=None, new_seed=_seed_for_request, **changes):
        self._new_seed = new_seed
        self.settings, self.clock, self.rng = replace(settings, **changes), clock or TestClock(), Random(0)
        self.players, self.anyone, self._background = {}, Caller(self), ThreadPoolExecutor(16)
        self._start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.service.realtime.subscriptions.close()
        self._background.shutdown()
        self.service.close()

    def _start(self):
        cheap = Passwords(PasswordHasher.from_parameters(profiles.CHEAPEST))
        self.service = assemble(
            self.settings,
            serving=True,
            clock=self.clock,
            sleep=lambda seconds: None,
            passwords=cheap,
            new_seed=self._new_seed,
        )
        self.service.operations.heartbeat.refresh()
        app = create_app(self.service)
        app.wsgi_app = as_on_the_loop(app.wsgi_app)
        self.client = app.test_client(use_cookies=False)

    def restart(self, down_for=0):
        self.service.close()
        self.clock.advance(down_for)
        self._start()

    def pass_time(self, seconds):
        """Advances the clock and the heartbeat, so that no outage is recorded."""
        self.clock.advance(seconds)
        with self.service.database.writing() as db:
            db.execute(heartbeat.update().values(at=self.clock()))
        self.service.operations.heartbeat.refresh()

    def due(self):
        found = []
        Sweep(
            self.service.background.followers,
            self.service.background.tasks,
            lambda name, arguments: found.append((name, arguments)),
        )()
        return found

    def run(self, name, arguments):
        next(task for task in self.service.background.tasks if task.name == name).run(*arguments)

    def work(self):
        """Runs due tasks, as a worker would, until none is due."""
        while found := self.due():
            for task in found:
                self.run(*task)

    def waiting(self, call):
        """Starts a long poll in another thread, and returns its future once it is waiting."""
        before = len(self.service.realtime.subscriptions)
        future = self._background.submit(call)
        eventually(lambda: len(self.service.realtime.subscriptions) > before or future.done())
        return future

    def player(self, name, **more):
        """Returns the player of that name, who is signed up on first use."""
        if name not in self.players:
            self.players[name] = Caller(self, **ok(self.anyone.post("/v1/players", {"name": name, **more})))
        return self.players[name]

    def open(self, seats=PEOPLE[:4], game="hearts", **terms):
        """Opens a waiting table as the first person in `seats`. A seat is a name, `open` or a bot."""
        people = [self.player(seat) for seat in seats if seat != "open" and not seat.startswith("bot:")]
        asked = [f"@{seat}" if seat in self.players else seat for seat in seats]
        host = people[0] if people else self.player("host")
        view = ok(host.post("/v1/tables", {"game": game, "seats": asked, **terms}))
        return Seated(self, view["id"], people)

    def start(self, seats=PEOPLE[:4], game="hearts", **terms):
        table = self.open(seats, game, **terms)
        for person in table.people:
            ok(person.post(f"{table.path}/seats", {"seed": f"seed of {person.name[:3]}"}))
        return table

    def events_stored(self):
        with self.service.database.reading() as db:
            return db.scalar(sa.text("SELECT count(*) FROM stored_events"))

    def read_models(self):
        self.service.read_models.follower.catch_up()
        tables = [
            table for model in self.service.read_models.follower.projections for table in model.metadata.sorted_tables
        ]
        with self.service.database.reading() as db:
            return {table.name: db.execute(table.select().order_by(*table.primary_key)).all() for table in tables}

    def rebuilt_read_models(self):
        self.service.read_models.follower.reset()
        return self.read_models()


class Caller:
    def __init__(self, site, id=None, name=None, token=None, **_):
        self.site, self.id, self.name, self.token = site, id, name, token

    def send(self, method, path, body=None, headers=(), **more):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | dict(headers)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        before = _request.set((self.name, data))
        try:
            return self.site.client.open(path, method=method, data=data, headers=headers, **more)
        finally:
            _request.reset(before)

    def get(self, path, headers=(), **query):
        return self.send("GET", path, headers=headers, query_string=query or None)

    def post(self, path, body=None, headers=(), **more):
        return self.send("POST", path, body, headers, **more)

    def put(self, path, body=None):
        return self.send("PUT", path, body)

    def delete(self, path):
        return self.send("DELETE", path)

    def stream(self, path, headers=(), **query):
        return self.get(path, {"Accept": "text/event-stream", **dict(headers)}, **query)

    def on(self, site):
        return Caller(site, self.id, self.name, self.token)


class Seated:
    """A table and its players. Moves come from the site's seeded generator unless given."""

    def __init__(self, site, table_id, people):
        self.site, self.id, self.path, self.people = site, table_id, f"/v1/tables/{table_id}", people

    def view(self, caller=None, **query):
        return ok((caller or self.site.anyone).get(self.path, **query))

    def feed(self, caller=None, **query):
        return ok((caller or self.site.anyone).get(f"{self.path}/entries", **query))["items"]

    def record(self):
        return ok((self.people or [self.site.anyone])[0].get(f"{self.path}/record"))

    def some_move(self, person):
        decision = self.view(person)["decision"]
        return decision and {"decision": decision["id"], "action": self.site.rng.choice(decision["legal"])}

    def move(self, person, move=None):
        return person.post(f"{self.path}/moves", move or self.some_move(person))

    def step(self):
        """Makes one move for a person if the table waits for one, or else one for each bot that is due."""
        table = self.site.service.tables.get(self.id)
        for decision in table.decisions:
            if decision.deadline:
                return ok(self.move(next(p for p in self.people if p.id == table.seats[decision.seat].player)))
        for decision in table.decisions:
            self.site.run("bot", (self.id, decision.seat, decision.id))
        return None

    def play_out(self):
        while not self.site.service.tables.get(self.id).over:
            self.step()
        return self

    def resign(self, *people):
        for person in people:
            ok(person.post(f"{self.path}/resign"))
        return self


def next_event(response):
    """Returns the data of a stream's next event, or None at its end. Comments are skipped."""
    pending = _unread_events.setdefault(response, [])
    while not pending:
        chunk = next(response.response, None)
        if chunk is None:
            return None
        pending += [line for line in chunk.decode().split("\n") if line.startswith("data: ")]
    return json.loads(pending.pop(0).removeprefix("data: "))
