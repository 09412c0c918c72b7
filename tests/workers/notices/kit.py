import sqlalchemy as sa

from tests.support.site import ok

HOOKS = "/v1/me/webhooks"
HOUR = 3600
DAY = 24 * HOUR


def register(site, receiver, name="ann", events=None):
    asked = {"events": [f"table.{event}" for event in events]} if events else {}
    return ok(site.player(name).post(HOOKS, {"url": receiver.url, **asked}))


def shown(site, name="ann"):
    return ok(site.player(name).get(HOOKS))["items"][0]


def switch(site, hook, *, on, name="ann"):
    return site.player(name).send("PATCH", f"{HOOKS}/{hook['id']}", {"enabled": on})


def start_for_two(site, **terms):
    """Starts a game that waits for both ann and bo."""
    return site.start(["ann", "bo"], "outlaws", **terms)


def invite_ann(site):
    return site.open(["bo", "ann"], "outlaws")


def after(site, seconds):
    site.pass_time(seconds)
    site.work()


def rows(site, table):
    with site.service.database.reading() as db:
        return db.scalar(sa.text(f"SELECT count(*) FROM {table}"))


def soon(site):
    """Lets pass the longest time that any notice waits."""
    after(site, 61)


def mark_shown(table, player):
    assert player.put(f"{table.path}/shown", {"n": table.view(player)["n"]}).status_code == 204
