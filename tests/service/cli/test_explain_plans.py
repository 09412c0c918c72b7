"""`kifu verify --explain` and `kifu replay`, on a game with a plan and time off."""

import pytest

from domain.canonical import stamp
from tests.domain.audit.forger import first
from tests.support.site import ok


@pytest.fixture
def record(site):
    table = site.start(clock={"per_move": 86400, "vacation": 5})
    ann = table.people[0]
    site.clock.advance(1)
    ok(ann.put("/v1/me/vacation", {"until": stamp(site.clock.moment + 86_400_000)}))
    ok(ann.put(f"{table.path}/plan", {"steps": [table.view(ann)["decision"]["legal"][:2]]}))
    return table.resign(*table.people[1:]).record()


@pytest.fixture
def run(kifu, record):
    return lambda command, *flags: " ".join(kifu(command, record, *flags).output.split())


def test_a_planned_move_is_explained_with_its_step_and_the_time_off(record, run):
    said = run("verify", "--explain", str(first(record, by="plan")["n"]))
    assert "Made by: a plan that the player had set" in said
    assert "This is step 1 of 1: pass" in said
    assert "Time off: until" in said
    assert "Bot:" not in said


def test_the_replay_tells_of_both(run):
    said = run("replay")
    assert "is away until" in said
    assert "moved, as planned." in said
