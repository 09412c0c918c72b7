import pytest

from domain.canonical import DAY
from domain.refusals import Refusal
from kifu import Chance
from kifu.values import type_name
from kifu_hearts.cards import DECK, in_order
from tests.support.club import Club


@pytest.fixture
def club():
    return Club()


def types(sitting):
    return [type_name(type(entry)) for entry in sitting.entries]


def code(request, *arguments):
    with pytest.raises(Refusal) as refused:
        request(*arguments)
    return refused.value.code


def test_the_game_starts_in_the_write_that_fills_the_last_seat(club):
    writes = []
    club.tables.listeners.append(lambda table, entries: writes.append([type_name(type(e)) for e in entries]))
    club.start(["ann", "bot", "bo", "bot"])
    assert writes == [["opened"], ["joined"], ["joined", "started"]]


def test_a_table_of_bots_starts_as_it_opens(club):
    assert types(club.open(["bot"] * 4)) == ["opened", "started"]


def test_a_player_gets_the_kept_seat_or_the_one_named_or_the_first_open_one(club):
    sitting = club.open(["open", "open", "ann", "open"])
    for player, wanted in [("ann", None), ("bo", 3), ("cy", None)]:
        club.tables.join(sitting.id, player, wanted)
    assert [seat.player for seat in sitting.table.seats] == ["cy", None, "ann", "bo"]


def test_joining_again_stores_nothing_even_after_the_start(club):
    sitting = club.start(["ann", "bot", "bot", "bot"])
    assert club.tables.join(sitting.id, "ann", 0, "another seed") == sitting.table
    assert types(sitting) == ["opened", "joined", "started"]


def test_a_player_holds_one_seat_and_cannot_take_anothers(club):
    sitting = club.open(["ann", "open", "bot", "bo"])
    club.tables.join(sitting.id, "ann")
    assert code(club.tables.join, sitting.id, "ann", 1) == "already_seated"
    assert code(club.tables.join, sitting.id, "bo", 1) == "already_seated"
    assert [code(club.tables.join, sitting.id, "cy", seat) for seat in (0, 2, 3, 4)] == [
        *["table_full"] * 3,
        "malformed",
    ]


def test_the_deal_comes_from_the_seed_of_each_seats_last_join(club):
    sitting = club.open(["open", "bo", "bot", "bot"])
    club.tables.join(sitting.id, "ann", seed="withdrawn")
    club.tables.leave(sitting.id, "ann")
    club.tables.join(sitting.id, "cy", seed="ナイル")
    table = club.tables.join(sitting.id, "bo")
    deck = Chance.from_seeds(table.server_seed, ["ナイル", "", "", ""]).shuffle("hand:1", DECK)
    assert table.state.hands[1] == in_order(deck[13:26])


def test_a_declined_seat_is_open_to_anyone(club):
    sitting = club.open(["ann", "bot", "bot", "bot"])
    club.tables.leave(sitting.id, "ann")
    assert club.tables.join(sitting.id, "cy").status == "playing"


def test_a_deal_cannot_be_seen_and_then_thrown_away(club):
    sitting = club.start(["ann", "bot", "bot", "bot"])
    assert code(club.tables.cancel, sitting.id, "host") == "table_not_waiting"
    assert code(club.tables.leave, sitting.id, "ann") == "table_not_waiting"
    club.clock.advance(20 * 86400)
    assert club.tables.expire(sitting.id).status == "playing"


def test_only_the_creator_cancels_and_nothing_follows(club):
    sitting = club.open(["ann", "open", "bot", "bot"])
    assert code(club.tables.cancel, sitting.id, "ann") == "forbidden"
    club.tables.cancel(sitting.id, "host")
    club.tables.cancel(sitting.id, "host")
    assert code(club.tables.join, sitting.id, "ann") == "table_not_playing"
    assert types(sitting) == ["opened", "cancelled"]


def test_a_waiting_table_expires_after_fourteen_days_and_not_before(club):
    sitting = club.open(["ann", "open", "bot", "bot"])
    club.clock.moment += 14 * DAY - 1
    assert club.tables.expire(sitting.id).status == "waiting"
    club.clock.moment += 1
    assert club.tables.expire(sitting.id).status == "cancelled"
    assert sitting.entries[-1].reason == "expired"
