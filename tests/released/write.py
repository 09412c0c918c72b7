"""Writes a release's data for later releases to open: `python -m tests.released.write VERSION`.

| file | holds |
| --- | --- |
| `kifu.db` | the database, after `scenario.py` |
| `known.json` | the time, the players' tokens, the API's answers to Ann and to others, and the scenario's facts |
| `*.record.json`, `*.tournament.json` | the downloads of the tables and the tournaments that are over |
| `examples/` | the example programs, and the README's walk-through |
"""

import json
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import structlog

from benchmarks.rig.kifu import ROOT
from service.settings import Settings
from service.storage.sqlite import FILE_NAME
from tests.released.scenario import Scenario
from tests.support.mail_server import MailServer
from tests.support.push_receiver import PushReceiver
from tests.support.receiver import Receiver
from tests.support.site import Site, ok


def notice_settings(mail):
    """Returns the settings under which a site sends notices to this mail server and to loopback receivers."""
    addresses = {"mail_from": "kifu@example.org", "public_url": "https://example.org"}
    return {"webhook_addresses": "any", "smtp_url": mail.url, **addresses}


def paths_by_player(scenario):
    tables = scenario.tables
    own = ["", "/tokens", "/webhooks", "/push", "/email", "/blocks", "/tables", "/tournaments"]
    return {
        "ann": [
            *(f"/v1/me{path}" for path in own),
            *("/v1/keys", "/v1/notices", "/v1/tables", "/v1/tournaments", "/v1/games/hearts/leaderboard"),
            *(one.path for one in (*tables.values(), *scenario.tournaments.values())),
            f"{tables['hearts'].path}/disputes",
            f"{tables['running hearts'].path}/chat",
            f"{tables['planned'].path}/plan",
            f"{tables['nile'].path}/rematch",
        ],
        "bo": ["/v1/me"],
        "cy": ["/v1/me/email"],
        "di": ["/v1/me/vacation"],
        "ed": ["/v1/me"],
        "judge": ["/v1/me", "/v1/disputes", "/v1/reports", "/v1/moderation/restrictions", "/v1/moderation/log"],
    }


def files_of(scenario):
    """Returns the contents of each JSON file, by its name."""
    site = scenario.site
    answers = {
        name: {path: ok(site.player(name).get(path)) for path in paths}
        for name, paths in paths_by_player(scenario).items()
    }
    players = [{"id": one.id, "name": one.name, "token": one.token} for one in site.players.values()]
    known = {"now": site.clock(), "players": players, "answers": answers.pop("ann"), "answers_to_others": answers}
    files = {"known.json": known | scenario.facts}
    for name, table in scenario.tables.items():
        if table.view(scenario.ann)["status"] in ("finished", "cancelled"):
            files[f"{name}.record.json"] = table.record()
    return files | {"league.tournament.json": scenario.tournaments["finished"].record()}


def write_data(folder):
    with tempfile.TemporaryDirectory() as data, MailServer() as mail, Receiver() as receiver, PushReceiver() as phone:
        with Site(Settings(Path(data)), **notice_settings(mail)) as site:
            scenario = Scenario(site, mail, receiver, phone)
            scenario.play()
            files = files_of(scenario)
        with closing(sqlite3.connect(Path(data) / FILE_NAME)) as database:
            database.execute("VACUUM")
        folder.mkdir()
        shutil.copyfile(Path(data) / FILE_NAME, folder / FILE_NAME)
    for name, contents in files.items():
        (folder / name).write_text(json.dumps(contents, separators=(",", ":")))


def copy_examples(folder):
    folder.mkdir()
    for program in (ROOT / "examples").glob("*.py"):
        shutil.copy(program, folder)
    (script,) = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    (folder / "walk_through.sh").write_text(script, encoding="utf-8")


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("critical"))
    # `kifu admin` stores the name of the system's user.
    os.environ["LOGNAME"] = "admin"
    release = Path(__file__).parent / sys.argv[1]
    write_data(release)
    copy_examples(release / "examples")
