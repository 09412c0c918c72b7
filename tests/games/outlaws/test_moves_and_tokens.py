"""Moving one's own characters, and looking at, calling and taking tokens."""

import pytest

from kifu.viewer import SPECTATOR
from kifu_outlaws.facts import SaloonVisited, Swapped, SwappedOrFeinted
from tests.games.outlaws.positions import LETTERS, act, characters, shown, table

STREET = "GHSIKDPB"
JAILED = {"bandit_jailed": True}


def street_of(game):
    return characters(game.seen_by(0).seats[0].street)


def heard(game, seat=1):
    """The seat's feed, less the closing fact that the turn goes on."""
    return game.observation(seat).feed()[:-1]


def test_a_swap_trades_two_characters_and_a_feint_does_not():
    assert street_of(table(STREET).after(act("swap", columns=[0, 2])))[:3] == ["sheriff", "hitman", "governor"]
    assert street_of(table(STREET).after(act("feint", columns=[0, 2])))[:3] == ["governor", "hitman", "sheriff"]


def test_only_its_own_seat_can_tell_a_swap_from_a_feint():
    swap, feint = (table().after(act(kind, columns=[0, 2])) for kind in ("swap", "feint"))
    assert heard(swap) == heard(feint) == [SwappedOrFeinted(0, (0, 2))]
    assert swap.seen_by(1) == feint.seen_by(1)
    assert heard(swap, 0) != heard(feint, 0)


def test_a_face_up_character_swaps_in_public_and_cannot_feint():
    game = table(STREET, me={"under_camera": ("hitman",)})
    assert game.refusal(act("feint", columns=[1, 4])) == game.refusal(act("feint", columns=[0, 1])) == "face_up"
    game = game.after(act("swap", columns=[1, 4]))
    assert heard(game) == [Swapped(0, (1, 4))]
    assert characters(game.seen_by(1).seats[0].street) == [None] * 4 + ["hitman"] + [None] * 3


@pytest.mark.parametrize(
    ("street", "went_in"),
    [
        (["mayor", "sheriff"], "hitman"),
        (["sheriff", "mayor"], "hitman"),
        (["hitman", "mayor"], "sheriff"),
        (["mayor", "hitman"], "sheriff"),
    ],
)
def test_a_visit_to_the_saloon_tells_who_came_out_and_who_went_in_but_not_who_stands_where(street, went_in):
    game = table(STREET).after(act("saloon", columns=[1, 2], street=street))
    assert street_of(game)[1:3] == street
    assert characters(game.seen_by(1).seats[0].saloon) == [went_in, "reverend"]
    assert heard(game) == [SaloonVisited(0, (1, 2), "mayor", went_in, (None, None))]


@pytest.mark.parametrize(
    "street", [["mayor", "reverend"], ["sheriff", "hitman"], ["mayor", "mayor"], ["mayor", "indian"]]
)
def test_a_visit_takes_one_from_the_saloon_and_one_from_its_columns(street):
    assert table(STREET).refusal(act("saloon", columns=[1, 2], street=street)) == "invalid_layout"


def test_the_governor_may_move_in_a_visit_but_not_go_in():
    assert table(STREET).refusal(act("saloon", columns=[0, 1], street=["mayor", "hitman"])) == "governor_in_saloon"
    assert street_of(table(STREET).after(act("saloon", columns=[0, 1], street=["mayor", "governor"])))[1] == "governor"


def test_a_camera_follows_its_character_into_the_saloon_and_out_again():
    game = table(STREET, me={"under_camera": ("hitman",)})
    game = game.after(act("saloon", columns=[1, 2], street=["mayor", "sheriff"]))
    assert [card.camera for card in game.seen_by(1).seats[0].saloon] == [True, False]
    assert not any(card.camera for card in game.seen_by(1).seats[0].street)
    game = game.after(act("saloon", columns=[5, 6], street=["reporter", "hitman"]))
    assert characters(game.seen_by(1).seats[0].street)[5:7] == [None, "hitman"]
    assert heard(game)[-1].face_up == (None, "hitman")


@pytest.mark.parametrize(
    "action",
    [
        act("swap", columns=[3, 7]),
        act("feint", columns=[3, 7]),
        act("saloon", columns=[3, 7], street=["mayor", "bandit"]),
        act("saloon", columns=[3, 7], street=["indian", "mayor"]),
        act("look", column=7),
        act("call", column=7, token="bogus"),
        act("rob", suspect="mayor"),
    ],
)
def test_a_jailed_bandit_can_neither_be_moved_by_his_seat_nor_act(action):
    assert table(STREET, me=JAILED).refusal(action) == "bandit_jailed"


def test_a_bad_visit_is_refused_for_its_layout_before_the_jail():
    game = table(STREET, me=JAILED)
    assert game.refusal(act("saloon", columns=[0, 7], street=["mayor", "mayor"])) == "invalid_layout"
    assert game.refusal(act("saloon", columns=[0, 7], street=["mayor", "bandit"])) == "governor_in_saloon"


def test_a_look_shows_the_character_to_all_and_the_token_to_one():
    game = table(STREET).after(act("look", column=2))
    assert shown(game) == [(0, 2, "sheriff")]
    assert [game.seen_by(viewer).tokens[2] for viewer in (0, 1, SPECTATOR)] == ["bullet", "hidden", "hidden"]
    assert "bullet" in repr(heard(game, 0))
    assert "bullet" not in repr(heard(game, 1))
    assert game.seen_by(1).seats == table(STREET).seen_by(1).seats


def test_a_token_that_both_seats_looked_at_is_still_hidden_from_a_spectator():
    game = table(actions_left=1).after(act("look", column=2)).after(act("look", column=2))
    assert [game.seen_by(viewer).tokens[2] for viewer in (0, 1, SPECTATOR)] == ["bullet", "bullet", "hidden"]


def test_a_wrong_call_shows_the_token_to_all_and_leaves_it():
    game = table(STREET).after(act("call", column=6, token="ballot"))
    assert shown(game) == [(0, 6, "reporter")]
    assert [game.seen_by(viewer).tokens[6] for viewer in (0, 1, SPECTATOR)] == ["bogus"] * 3
    assert (game.seen_by(0).seats[0].ballots, game.seen_by(0).stock_size) == (0, 5)


@pytest.mark.parametrize("turn", [0, 1])
def test_a_taken_token_makes_the_lower_ones_slide_up_and_the_stock_fills_column_0(turn):
    game = table(turn=turn, stock="handcuff bogus").after(act("look", column=2))
    game = game.after(act("call", column=5, token="ballot"))
    assert game.state.kinds() == ("handcuff", "ballot", "bogus", "bullet", "handcuff", "election", "bogus", "ballot")
    seen = game.seen_by(turn)
    assert seen.tokens == ("hidden",) * 3 + ("bullet",) + ("hidden",) * 4
    assert (seen.seats[turn].ballots, seen.stock_size) == (1, 1)


def test_with_no_stock_column_0_stays_empty():
    game = table(stock="").after(act("call", column=5, token="ballot"))
    assert game.refusal(act("look", column=0)) == game.refusal(act("call", column=0, token="bogus")) == "no_token_there"
    assert game.after(act("call", column=7, token="ballot")).seen_by(1).tokens[:3] == (None, None, "hidden")


@pytest.mark.parametrize("letter", LETTERS)
@pytest.mark.parametrize(
    ("token", "callers"),
    [("ballot", "HSIKDPBRM"), ("bullet", "H"), ("handcuff", "S"), ("election", "G"), ("bogus", "")],
)
def test_each_token_has_its_callers(letter, token, callers):
    game, call = table(f".{letter}......", me={"ballots": 1}), act("call", column=1, token=token)
    assert game.decide(call) if letter in callers else game.refusal(call) == "wrong_caller"


def test_a_bullet_or_a_handcuff_that_is_taken_can_be_held_with_the_first():
    game = table("..HS....").after(act("call", column=2, token="bullet")).after(act("call", column=3, token="handcuff"))
    assert [(seat.bullets, seat.handcuffs) for seat in game.seen_by(1).seats] == [(2, 2), (1, 1)]


@pytest.mark.parametrize("theirs", [2, 3])
def test_the_election_needs_a_lead_in_ballots(theirs):
    game = table("....G...", me={"ballots": 2}, them={"ballots": theirs})
    assert game.refusal(act("call", column=4, token="election")) == "needs_more_ballots"
