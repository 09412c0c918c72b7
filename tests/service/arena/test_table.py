"""A bot file is given in the arena what it would be given by a server."""

import json
import re

import pytest

from domain.games import GAMES
from service.arena.players import BuiltIn
from service.arena.table import ArenaTable
from service.settings import Settings
from tests.support.site import Site, ok

# Ids, times, hashes, keys and signatures differ from one table to the next. Each is replaced by its kind.
PARTICULARS = {
    "id": r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    "time": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z",
    "signature": r"[0-9a-f]{128}",
    "hash": r"[0-9a-f]{64}",
}


def general(value):
    text = json.dumps(value).replace("The arena opened", "host opened")
    for kind, pattern in PARTICULARS.items():
        text = re.sub(f'"{pattern}"', f"<{kind}>", text)
    return text


@pytest.mark.parametrize("game", list(GAMES))
def test_each_view_and_feed_is_the_servers_to_the_byte(tmp_path, game):
    rules = GAMES[game]
    bots = rules.seat_counts[0] - 1
    offline = ArenaTable(rules, rules.read_options({}, bots + 1), [("ann", None), *[("", "basic")] * bots], "1", "1")
    with Site(Settings(tmp_path), new_seed=lambda: offline.table.server_seed) as site:
        ann = site.player("ann", bot=True)
        terms = {"game": game, "seats": ["@ann", *["bot:basic"] * bots]}
        path = f"/v1/tables/{ok(site.player('host').post('/v1/tables', terms))['id']}"
        ok(ann.post(f"{path}/seats", {"seed": ""}))
        while offline.table.n < 70 and not offline.table.over:
            decision = offline.table.decisions[0]
            if decision.seat:
                offline.move(
                    decision, BuiltIn("basic").sit("")(offline, decision), f"{game}/basic/{rules.bot_versions['basic']}"
                )
                site.run("bot", (path.rpartition("/")[2], decision.seat, decision.id))
                continue
            view = ok(ann.get(path))
            assert general(offline.view(0)) == general(view)
            assert general(offline.feed(0)) == general(ok(ann.get(f"{path}/entries"))["items"])
            action = site.rng.choice(view["decision"]["legal"])
            ok(ann.post(f"{path}/moves", {"decision": decision.id, "action": action}))
            offline.move(decision, rules.read_action(action))
    assert offline.table.seats[0].moves > 3


def test_a_bot_that_changes_its_feed_changes_only_its_own_copy():
    nile = GAMES["nile"]
    table = ArenaTable(nile, nile.read_options({}, 2), [("ann", None), ("bo", None)], "1", "1")
    before = json.dumps(table.feed(0))
    table.feed(0)[-1]["facts"].clear()
    assert json.dumps(table.feed(0)) == before
