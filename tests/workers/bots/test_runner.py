import os
import pickle
import threading
from dataclasses import fields, replace

import pytest
from msgspec import structs
from structlog.testing import capture_logs

from domain.entries import facts_of
from domain.games import GAMES
from domain.games.hearts.language import Pass, Play
from tests.support.club import Club
from workers.bots.games import BASIC, STRONG
from workers.bots.players import QUICK_PACE, Bots
from workers.bots.thinkers import Thinkers


def raising(sight, dice, budget=None):
    raise KeyError(sight.state.hand[0])


def cheating(sight, dice, budget=None):
    return Play("2C")


def dying(sight, dice, budget):
    os._exit(1)


def dawdling(sight, dice, budget):
    threading.Event().wait(budget.seconds + 0.5)
    return sight.legal[0]


def telling_its_process(sight, dice, budget):
    return sight.legal[os.getpid() % len(sight.legal)]


@pytest.fixture
def faults():
    return []


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def bots(faults, pauses):
    made = Bots(BASIC, STRONG, 30, lambda *fault: faults.append(fault), pauses.append)
    yield made
    made.thinkers.stop()


def asked(bots, level, table=None):
    sitting = Club().start(["bot"] * 4)
    table = table or sitting.table
    table = structs.replace(table, seats=tuple(structs.replace(seat, level=level) for seat in table.seats))
    seat = table.decisions[0].seat
    action = bots.move(table, seat, lambda: sitting.tables.facts(sitting.table))
    assert action in table.game.choices(table.state, seat).legal
    return action, table


def test_the_facts_that_a_bot_reads_are_those_of_the_version_that_it_moves_in():
    sitting = Club().start(["bot"] * 4)
    versions = [sitting.move() for _ in range(6)]
    for table in (versions[1], versions[4], versions[4], versions[2]):
        assert sitting.tables.facts(table) == facts_of(sitting.entries[: table.n])


def test_every_game_has_a_basic_and_a_strong_bot():
    assert set(BASIC) == set(STRONG) == set(GAMES)


def test_a_bot_is_handed_its_seats_view_and_feed_and_nothing_else(bots):
    handed = []
    _, table = asked(
        replace(bots, basic={"hearts": lambda sight, dice: handed.append(sight) or sight.legal[0]}), "basic"
    )
    (sight,) = handed
    assert [field.name for field in fields(sight)] == ["game", "seat", "options", "state", "legal", "feed"]
    sent = pickle.dumps(sight.portable())
    assert [seat for seat, hand in enumerate(table.state.hands) if any(b"\x02" + c.encode() in sent for c in hand)] == [
        0
    ]


@pytest.mark.parametrize("level", ["basic", "strong"])
@pytest.mark.parametrize("broken", [raising, cheating])
def test_a_bot_that_fails_is_logged_and_counted_and_a_legal_move_is_played(bots, faults, level, broken):
    with capture_logs() as logged:
        action, table = asked(replace(bots, **{level: {"hearts": broken}}), level)
    assert isinstance(action, Pass)
    assert (faults, [line["event"] for line in logged]) == ([("hearts", "raised")], ["bot_raised"])
    assert table.state.hands[0][0] not in logged[0]["cause"]


def test_a_strong_bot_thinks_in_another_process_which_is_replaced_if_it_dies(bots, faults):
    asked(replace(bots, strong={"hearts": dying}), "strong")
    action, table = asked(replace(bots, strong={"hearts": telling_its_process}), "strong")
    with bots.thinkers.borrowed() as thinker:
        assert action == table.game.choices(table.state, 0).legal[thinker._process.pid % 286]
    assert faults == [("hearts", "raised")]


def test_a_strong_bot_that_overruns_is_not_waited_for_and_its_late_answer_is_never_used(bots, faults):
    asked(replace(bots, strong={"hearts": dawdling}, think_seconds=0.02), "strong")
    asked(replace(bots, strong={"hearts": telling_its_process}), "strong")
    assert faults == [("hearts", "overran")]


def test_a_move_appears_after_the_bots_whole_time_even_when_it_had_no_choice(bots, pauses):
    sitting = Club().start(["bot"] * 4)
    sitting.play_until(lambda table: table.state.phase == "playing")
    for level in ("strong", "basic", "random"):
        assert asked(bots, level, sitting.table)[0] == Play("2C")
    assert len(pauses) == 3
    assert pauses[0] > bots.think_seconds / 2
    assert max(pauses[1:]) <= QUICK_PACE


def test_thoughts_that_are_asked_for_together_begin_apart():
    thinkers = Thinkers(apart_seconds=0.05)

    def next_start():
        with thinkers.borrowed():
            return thinkers._next_start

    try:
        first, second = next_start(), next_start()
    finally:
        thinkers.stop()
    assert second - first >= 0.05
