"""Requests and reads that several of the API's test files share."""

import re
import uuid

import limits
import sqlalchemy as sa

from tests.support.site import ok

PASSWORD = "correct horse"
FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")


def sign_up(site, name, **more):
    return site.anyone.post("/v1/players", {"name": name, **more})


def sign_in(site, name, password):
    return site.anyone.post("/v1/tokens", {"name": name, "password": password})


def say(table, person, text="hello"):
    return person.post(f"{table.path}/chat", {"text": text})


def kinds(table):
    """Returns the kind of each seat."""
    return [seat["kind"] for seat in table.view(table.people[0])["seats"]]


def act(caller, what, **body):
    """Asks for an act of moderation, such as `mute`."""
    return caller.post(f"/v1/moderation/{what}", {"reason": "Because.", **body})


def report(caller, table, line, **more):
    return caller.post("/v1/reports", {"table": table.id, "line": line, **more})


def reports(caller, **query):
    return ok(caller.get("/v1/reports", **query))["items"]


def log(caller, **query):
    """Returns the log of operators' acts."""
    return ok(caller.get("/v1/moderation/log", **query))["items"]


def some_path(endpoint):
    """Returns an endpoint's path, with a well-formed value for each parameter."""
    path = re.sub(r"<uuid:\w+>", str(uuid.UUID(int=1)), endpoint.path)
    return re.sub(r"<.*?>", "1", path)


def allowed(rate):
    """Returns the number of requests that a rate limit allows in its period."""
    return limits.parse(rate.allowed).amount


def everything_stored(site):
    """Returns every row of every table of the database, as one text."""
    with site.service.database.reading() as db:
        tables = sa.inspect(db).get_table_names()
        return repr([db.exec_driver_sql(f"SELECT * FROM {table}").all() for table in tables])
