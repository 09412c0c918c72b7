"""One player opens many tables against bots, on a real server. Another's bots must not wait for all of them."""

from contextlib import ExitStack

import pytest

from tests.support.live import signed_up
from tests.support.programs import Kifu
from tests.support.site import eventually

TABLES = 30


@pytest.fixture(params=["one process", "redis"])
def server(request, tmp_path):
    # At this pace the backlog lasts half a minute or more on any machine.
    settings = {"rate_limits": "on", "think_ms": 1000, "thinkers": 3}
    with ExitStack() as stack:
        if request.param == "redis":
            settings["database_url"] = request.getfixturevalue("postgres").new_database()
            settings["broker_url"] = request.getfixturevalue("redis").url
            started = stack.enter_context(Kifu("serve", "--no-worker", **settings))
            for _ in range(2):
                stack.enter_context(Kifu("worker", **settings))
        else:
            started = stack.enter_context(Kifu("serve", data=tmp_path / "data", **settings))
        yield started
        assert started.log == ""


def open_table(player, level):
    reply = player.post("/v1/tables", json={"game": "hearts", "seats": ["me", *[f"bot:{level}"] * 3]})
    return f"/v1/tables/{reply.raise_for_status().json()['id']}"


def waiting_for(player, path):
    return len(player.get(path).json()["waiting_for"])


def test_another_players_bots_move_before_an_older_backlog_is_cleared(server):
    with signed_up(server.url, "hog") as hog, signed_up(server.url, "ann") as ann:
        backlog = [open_table(hog, "strong") for _ in range(TABLES)]
        anns = [open_table(ann, level) for level in ("strong", "basic")]
        eventually(lambda: all(waiting_for(ann, path) == 1 for path in anns))
        assert {waiting_for(hog, path) for path in backlog[TABLES // 2 :]} == {4}
        eventually(lambda: waiting_for(hog, backlog[1]) == 1)
