import multiprocessing
import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from functools import partial

import pytest
from msgspec import structs
from structlog.testing import capture_logs

from domain.bots import bot_action
from domain.games import GAMES
from domain.table.entries import facts_of
from domain.table.play import BotMove
from kifu import Viewer
from kifu_hearts.actions import Pass, Play
from tests.support.in_memory import InMemoryTables
from tests.support.site import eventually
from workers.bots.process_pool import PoolStopped, ProcessPool, picklable
from workers.bots.runner import QUICK_PACE, BotRunner


def raising(observation, rng):
    raise KeyError(observation.state.hand[0])


def cheating(observation, rng):
    return Play("2C")


def dying(observation, rng):
    os._exit(1)


def stuck(observation, rng):
    threading.Event().wait()


def stuck_after_touching(path, observation, rng):
    path.touch()
    stuck(observation, rng)


def dying_once(path, observation, rng):
    if not path.exists():
        path.touch()
        dying(observation, rng)
    return last(observation, rng)


def slow(observation, rng):
    threading.Event().wait(0.3)
    return last(observation, rng)


def last(observation, rng):
    return observation.legal[-1]


def first(observation, rng):
    return observation.legal[0]


@pytest.fixture
def faults():
    return []


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def bots(faults, pauses):
    made = BotRunner(30, lambda *fault: faults.append(fault), pauses.append)
    yield made
    made.pool.stop()


def asked(bots, level, table=None, **parts):
    driver = InMemoryTables().start(["bot"] * 4)
    table = table or driver.table
    table = structs.replace(table, seats=tuple(structs.replace(seat, level=level) for seat in table.seats))
    table = structs.replace(table, game=replace(table.game, **parts))
    seat = table.decisions[0].seat
    action = bots.move(table, seat, lambda: facts_of(driver.entries)).action
    assert action in table.game.choices(table.state, seat).legal
    return action, table


def test_the_facts_that_a_bot_reads_are_those_of_the_version_that_it_moves_in():
    driver = InMemoryTables().start(["bot"] * 4)
    versions = [driver.move() for _ in range(6)]
    for table in (versions[1], versions[4], versions[4], versions[2]):
        assert driver.tables.table_repository.facts(table.id, table.n) == facts_of(driver.entries[: table.n])


def test_every_game_has_a_basic_and_a_strong_bot():
    assert {game.parts.bot_levels for game in GAMES.values()} == {("random", "basic", "strong")}


def test_a_bot_is_handed_its_seats_view_and_feed_and_nothing_else(bots):
    handed = []
    _, table = asked(
        bots, "basic", basic_bot=lambda observation, rng: handed.append(observation) or observation.legal[0]
    )
    (observation,) = handed
    assert [field.name for field in fields(observation)] == ["game", "seat", "options", "state", "legal", "feed"]
    sent = pickle.dumps(picklable(observation))
    assert [seat for seat, hand in enumerate(table.state.hands) if any(b"\x02" + c.encode() in sent for c in hand)] == [
        0
    ]


@pytest.mark.parametrize("level", ["basic", "strong"])
@pytest.mark.parametrize("broken", [raising, cheating])
def test_a_bot_that_fails_is_logged_and_counted_and_a_legal_move_is_played(bots, faults, level, broken):
    with capture_logs() as logged:
        action, table = asked(bots, level, **{f"{level}_bot": broken})
    assert isinstance(action, Pass)
    assert (faults, [line["event"] for line in logged]) == ([("hearts", "raised")], ["bot_raised"])
    assert table.state.hands[0][0] not in logged[0]["cause"]


def legal(table):
    return table.game.choices(table.state, 0).legal


def test_a_process_that_is_lost_once_is_replaced_and_the_strong_bot_still_moves(bots, faults, tmp_path):
    action, table = asked(bots, "strong", strong_bot=partial(dying_once, tmp_path / "died"), basic_bot=first)
    assert (action, faults) == (legal(table)[-1], [])


def test_the_basic_bot_moves_for_a_strong_one_that_always_kills_its_process(bots, faults):
    action, table = asked(bots, "strong", strong_bot=dying, basic_bot=first)
    assert (action, faults) == (legal(table)[0], [("hearts", "raised")])


def test_a_search_that_outlasts_the_pace_is_waited_for(bots, faults):
    action, table = asked(replace(bots, pace_seconds=0), "strong", strong_bot=last, basic_bot=first)
    assert (action, faults) == (legal(table)[-1], [])


def test_a_stuck_process_is_killed_and_the_basic_bot_moves(bots, faults):
    before = set(multiprocessing.active_children())
    impatient = replace(bots, pool=ProcessPool(stuck_after_seconds=0.05))
    action, table = asked(impatient, "strong", strong_bot=stuck, basic_bot=first)
    assert (action, faults) == (legal(table)[0], [("hearts", "overran")])
    assert set(multiprocessing.active_children()) <= before


def test_stopping_the_pool_during_a_search_gives_no_move_and_no_fault(bots, faults, tmp_path):
    with ThreadPoolExecutor() as threads:
        move = threads.submit(asked, bots, "strong", strong_bot=partial(stuck_after_touching, tmp_path / "began"))
        eventually((tmp_path / "began").exists)
        bots.pool.stop()
        with pytest.raises(PoolStopped):
            move.result(30)
    assert faults == []


@pytest.mark.parametrize("level", ["basic", "strong"])
def test_random_play_stands_in_for_a_bot_that_the_game_lacks(bots, faults, level):
    assert asked(bots, level, basic_bot=None, strong_bot=None)[0] == asked(bots, "random")[0] != asked(bots, "basic")[0]
    assert faults == []


def test_a_move_appears_after_the_bots_whole_time_even_when_it_had_no_choice(bots, pauses):
    driver = InMemoryTables().start(["bot"] * 4)
    driver.play_until(lambda table: table.state.phase == "playing")
    for level in ("strong", "basic", "random"):
        assert asked(bots, level, driver.table)[0] == Play("2C")
    assert len(pauses) == 3
    assert pauses[0] > bots.pace_seconds / 2
    assert max(pauses[1:]) <= QUICK_PACE


def test_searches_that_are_asked_for_together_begin_apart():
    pool = ProcessPool(apart_seconds=1000)
    assert [pool.start_delay() for _ in range(3)] == pytest.approx([0, 1000, 2000], abs=100)


def out_of_memory(observation, rng):
    raise MemoryError


def missing_a_module(observation, rng):
    raise ModuleNotFoundError


def missing_its_weights(observation, rng):
    raise FileNotFoundError


def bot_table(level, **parts):
    driver = InMemoryTables().start([f"bot:{level}"] * 4)
    return structs.replace(driver.table, game=replace(driver.table.game, **parts)), lambda: facts_of(driver.entries)


@pytest.mark.parametrize("level", ["basic", "strong"])
@pytest.mark.parametrize("broken", [raising, cheating])
def test_the_fall_back_is_part_of_the_bot_so_the_move_keeps_its_maker(bots, level, broken):
    table, facts = bot_table(level, **{f"{level}_bot": broken}, bot_versions={level: 7})
    assert bots.move(table, 0, facts) == BotMove(bot_action(table, 0, level, facts), f"hearts/{level}/7")


@pytest.mark.parametrize(
    ("level", "parts"),
    [
        ("strong", {"strong_bot": dying}),
        ("strong", {"strong_bot": missing_a_module}),
        ("strong", {"strong_bot": missing_its_weights}),
        ("strong", {"strong_bot": out_of_memory}),
        ("strong", {"strong_bot": None}),
        ("basic", {"basic_bot": out_of_memory}),
        ("basic", {"basic_bot": "no.such:bot"}),
        ("basic", {"bot_versions": {}}),
    ],
)
def test_a_move_that_the_audit_could_not_repeat_names_no_maker(bots, level, parts):
    table, facts = bot_table(level, **parts)
    move = bots.move(table, 0, facts)
    assert (move.maker, move.action in legal(table)) == (None, True)


def test_the_random_bot_stands_in_by_name_where_a_game_has_no_basic_bot(bots):
    table, facts = bot_table("basic", basic_bot=None)
    table = structs.replace(table, seats=tuple(structs.replace(seat, level=None) for seat in table.seats))
    assert bots.stand_in(table, 0, facts).maker == "hearts/random/1"


@pytest.mark.parametrize("level", ["basic", "strong"])
def test_a_failure_to_read_the_feed_gives_no_move(bots, faults, level):
    def lost_database():
        raise ConnectionRefusedError

    table, _ = bot_table(level, basic_bot=lambda observation, rng: observation.feed())
    with pytest.raises(ConnectionRefusedError):
        bots.move(table, 0, lost_database)
    assert faults == []


def test_a_bot_sees_the_state_at_the_entry_that_opened_its_decision(bots):
    driver, seen = InMemoryTables().start(["bot"] * 4), []
    for table in (driver.table, driver.move(1)):
        game = replace(
            table.game, basic_bot=lambda observation, rng: seen.append(observation.state) or first(observation, rng)
        )
        bots.move(structs.replace(table, game=game), 0, list)
    assert seen[0] == seen[1] != table.game.see(table.state, Viewer(0))


def test_a_bot_with_no_choice_waits_as_long_as_a_recent_real_search_took(bots, pauses):
    unpaced, driver = replace(bots, pace_seconds=0), InMemoryTables().start(["bot"] * 4)
    asked(unpaced, "strong", strong_bot=slow)
    asked(unpaced, "strong", strong_bot=first)
    driver.play_until(lambda table: table.state.phase == "playing")
    asked(unpaced, "strong", driver.table, strong_bot=first)
    assert pauses[-1] > 0.1
