import pytest

from domain.canonical import DAY
from domain.refusals import Refusal
from domain.table.entries import OpenSeat
from kifu import Chance
from kifu.values import type_name
from kifu_hearts.cards import DECK, in_order
from tests.support.in_memory import InMemoryTables


@pytest.fixture
def app():
    return InMemoryTables()


def types(driver):
    return [type_name(type(entry)) for entry in driver.entries]


def code(request, *arguments):
    with pytest.raises(Refusal) as refused:
        request(*arguments)
    return refused.value.code


def test_the_game_starts_in_the_write_that_fills_the_last_seat(app):
    writes = []
    app.tables.listeners.append(lambda table, entries: writes.append([type_name(type(e)) for e in entries]))
    app.start(["ann", "bot", "bo", "bot"])
    assert writes == [["opened"], ["joined"], ["joined", "started"]]


def test_a_table_of_bots_starts_as_it_opens(app):
    assert types(app.open(["bot"] * 4)) == ["opened", "started"]


def test_a_player_gets_the_kept_seat_or_the_one_named_or_the_first_open_one(app):
    driver = app.open(["open", "open", "ann", "open"])
    for player, wanted in [("ann", None), ("bo", 3), ("cy", None)]:
        app.tables.join(driver.id, player, wanted)
    assert [seat.player for seat in driver.table.seats] == ["cy", None, "ann", "bo"]


def test_joining_again_stores_nothing_even_after_the_start(app):
    driver = app.start(["ann", "bot", "bot", "bot"])
    assert app.tables.join(driver.id, "ann", 0, "another seed") == driver.table
    assert types(driver) == ["opened", "joined", "started"]


def test_a_player_holds_one_seat_and_cannot_take_anothers(app):
    driver = app.open(["ann", "open", "bot", "bo"])
    app.tables.join(driver.id, "ann")
    assert code(app.tables.join, driver.id, "ann", 1) == "already_seated"
    assert code(app.tables.join, driver.id, "bo", 1) == "already_seated"
    assert [code(app.tables.join, driver.id, "cy", seat) for seat in (0, 2, 3, 4)] == [
        *["table_full"] * 3,
        "malformed",
    ]


def test_the_deal_comes_from_the_seed_of_each_seats_last_join(app):
    driver = app.open(["open", "bo", "bot", "bot"])
    app.tables.join(driver.id, "ann", seed="withdrawn")
    app.tables.leave(driver.id, "ann")
    app.tables.join(driver.id, "cy", seed="ナイル")
    table = app.tables.join(driver.id, "bo")
    deck = Chance.from_seeds(table.server_seed, ["ナイル", "", "", ""]).shuffle("hand:1", DECK)
    assert table.state.hands[1] == in_order(deck[13:26])


def test_a_declined_seat_is_closed_until_it_is_assigned(app):
    driver = app.open(["ann", "bot", "bot", "bot"])
    app.tables.leave(driver.id, "ann")
    assert code(app.tables.join, driver.id, "cy") == "table_full"
    app.tables.assign(driver.id, 0, OpenSeat())
    assert app.tables.join(driver.id, "cy").status == "playing"


def test_a_deal_cannot_be_seen_and_then_thrown_away(app):
    driver = app.start(["ann", "bot", "bot", "bot"])
    assert code(app.tables.cancel, driver.id, "host") == "table_not_waiting"
    assert code(app.tables.leave, driver.id, "ann") == "table_not_waiting"
    app.clock.advance(20 * 86400)
    assert app.tables.expire(driver.id).status == "playing"


def test_only_the_creator_cancels_and_nothing_follows(app):
    driver = app.open(["ann", "open", "bot", "bot"])
    assert code(app.tables.cancel, driver.id, "ann") == "forbidden"
    app.tables.cancel(driver.id, "host")
    app.tables.cancel(driver.id, "host")
    assert code(app.tables.join, driver.id, "ann") == "table_not_playing"
    assert types(driver) == ["opened", "cancelled"]


def test_a_waiting_table_expires_after_fourteen_days_and_not_before(app):
    driver = app.open(["ann", "open", "bot", "bot"])
    app.clock.moment += 14 * DAY - 1
    assert app.tables.expire(driver.id).status == "waiting"
    app.clock.moment += 1
    assert app.tables.expire(driver.id).status == "cancelled"
    assert driver.entries[-1].reason == "expired"
