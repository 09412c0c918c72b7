"""Writes a release's data for later releases to open: `python -m tests.released.write VERSION`."""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from domain.games import GAMES
from service.monitoring.logs import configure_logs
from service.settings import Settings
from service.storage.sqlite import FILE_NAME
from tests.support.short_games import short_options
from tests.support.site import PEOPLE, Site, ok

PASSWORD = "an old password"


def fill(site):
    """Creates and returns a finished and a running table for each game, and one that is still waiting."""
    ann, operator, tables = site.player("ann", password=PASSWORD), site.player("judge"), []
    site.service.accounts.players.update(operator.id, operator=True)
    for game in GAMES.values():
        seats, options = PEOPLE[: game.seat_counts[0]], short_options(game)
        finished = site.start(seats, game.id, options=options, rated=True, clock={"bank": 600, "increment": 5})
        site.restart(down_for=60)
        site.pass_time(600)
        site.work()
        running = site.start([*seats[:-1], "bot:basic"], game.id, options=options, visibility="public")
        for _ in range(6):
            running.step()
        tables += [finished.play_out(), running]
    site.service.operations.keys.replace()
    ok(ann.post(f"{tables[1].path}/chat", {"text": "よろしく"}))
    dispute = ok(ann.post(f"{tables[0].path}/disputes", {"n": 8, "reason": "I was on my way."}))
    ruling = {"verdict": "replaced", "ranks": [1, 2, 2, 4], "reason": "So you were."}
    ok(operator.post(f"/v1/disputes/{dispute['id']}/ruling", ruling))
    webhook = ok(ann.post("/v1/me/webhooks", {"url": "https://receiver.example/hook"}))
    ok(ann.send("PATCH", f"/v1/me/webhooks/{webhook['id']}", {"enabled": False}))
    return [*tables, site.open(["ann", "bo"], "boss", visibility="private")]


def write(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        with Site(Settings(Path(data))) as site:
            tables, ann = fill(site), site.player("ann")
            paths = [
                "/v1/me",
                "/v1/keys",
                "/v1/me/tokens",
                "/v1/me/webhooks",
                "/v1/me/tables",
                "/v1/games/hearts/leaderboard",
            ]
            paths += [f"{tables[0].path}/disputes", f"{tables[1].path}/chat", *(table.path for table in tables)]
            players = [{"id": p.id, "name": p.name, "token": p.token} for p in site.players.values()]
            answers = {path: ok(ann.get(path)) for path in paths}
            (folder / "known.json").write_text(
                json.dumps({"now": site.clock(), "players": players, "answers": answers})
            )
            for table in tables:
                if (view := table.view(ann))["status"] == "finished":
                    (folder / f"{view['game']}.record.json").write_text(
                        json.dumps(table.record(), separators=(",", ":"))
                    )
        with closing(sqlite3.connect(Path(data) / FILE_NAME)) as database:
            database.execute("VACUUM")
        shutil.copy(Path(data) / FILE_NAME, folder)


if __name__ == "__main__":
    configure_logs("warning")
    write(Path(__file__).parent / sys.argv[1])
