"""Helpers that file disputes, rule on them, run the `kifu` command, and tamper with stored events."""

import json

import sqlalchemy as sa
from click.testing import CliRunner

from service.cli import main
from tests.support.site import ok


def operator(site, name="op"):
    caller = site.player(name)
    site.service.accounts.players.update(caller.id, operator=True)
    return caller


def won_by_first(site, *names, game="outlaws", **terms):
    """Returns a finished table whose seats rank in the order given."""
    table = site.start(names, game, **terms)
    return table.resign(*table.people[:0:-1])


def filed(table, person=None, reason="The deal was rigged.", **more):
    return ok((person or table.people[0]).post(f"{table.path}/disputes", {"reason": reason, **more}))


def ruling(by, dispute, verdict, reason="So ruled.", **more):
    return by.post(f"/v1/disputes/{dispute['id']}/ruling", {"verdict": verdict, "reason": reason, **more})


def overrule(table, verdict, **more):
    return ok(ruling(operator(table.site), filed(table), verdict, **more))


def kifu(site, *arguments):
    settings = site.settings
    variables = {"KIFU_DATA": str(settings.data), "KIFU_DATABASE_URL": settings.database_url}
    result = CliRunner().invoke(main, arguments, env=variables, catch_exceptions=False)
    # The service's cache of accounts expires after a second.
    site.pass_time(2)
    return result


def tamper(site, stored_id, n, change, **values):
    """Drops the append-only triggers, and runs an `UPDATE` or `DELETE` on one row of `stored_events`."""
    with site.service.database.writing() as db:
        if db.dialect.name == "sqlite":
            db.execute(sa.text("DROP TRIGGER IF EXISTS no_update"))
            db.execute(sa.text("DROP TRIGGER IF EXISTS no_delete"))
        else:
            db.execute(sa.text("DROP TRIGGER IF EXISTS no_change ON stored_events"))
        statement = sa.text(f"{change} WHERE originator_id = :id AND originator_version = :n")
        assert db.execute(statement, {"id": stored_id, "n": n, **values}).rowcount == 1


def deleted(site, stored_id, n):
    tamper(site, stored_id, n, "DELETE FROM stored_events")


def column(name, value):
    return lambda site, stored_id, n: tamper(site, stored_id, n, f"UPDATE stored_events SET {name} = :new", new=value)


def edited(edit):
    def change(site, stored_id, n):
        row = json.loads(site.service.tables.recorder.select_events(stored_id, gt=n - 1, lte=n)[0].state)
        edit(row)
        column("state", json.dumps(row).encode())(site, stored_id, n)

    return change


TAMPERINGS = {
    "deleted": deleted,
    "garbage": column("state", b"\xff{"),
    "null": column("state", None),
    "topic": column("topic", "table.left"),
    "foreign topic": column("topic", "nonsense"),
    "version": column("originator_version", 9999),
    "moved away": column("originator_id", "elsewhere"),
    "time": edited(lambda row: row["entry"].update(at="2027-01-05T10:00:00.001Z")),
    "game": edited(lambda row: row.update(game="chess")),
    "entry's game": edited(lambda row: row["entry"].update(game="chess")),
    "server seed": edited(lambda row: row.update(server_seed="00" * 32)),
}
