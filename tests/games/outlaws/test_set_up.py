"""The deal, arranging, and the shapes of options and actions."""

import pytest

from domain.refusals import Malformed
from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu.viewer import ALL, SPECTATOR
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws.actions import Arrange, Rearrange, Saloon, Swap
from tests.games.outlaws.positions import act, characters, table

CAST = ["governor", "hitman", "sheriff", "indian", "storekeep", "dancer", "reporter", "bandit", "reverend", "mayor"]
IN_ORDER = act("arrange", street=CAST[:8], saloon=CAST[8:])


def dealt(seed=0):
    return Position.dealt(OUTLAWS, 2, seed)


@pytest.mark.parametrize("seed", range(6))
def test_the_deal_and_the_first_seat_follow_from_the_seed(seed):
    chance, secrets = chance_of(seed), dealt(seed).seen_by(ALL).secrets
    tokens = chance.shuffle("tokens", ["ballot"] * 6 + ["bogus"] * 4 + ["bullet", "handcuff", "election"])
    assert (secrets.tokens, secrets.stock) == (tokens[:8], tokens[8:])
    for seat in (0, 1):
        saloon = chance.shuffle(f"saloon:{seat}", CAST[1:])[:2]
        assert list(secrets.saloons[seat]) == [who for who in CAST if who in saloon]
        assert secrets.streets[seat] == chance.shuffle(f"street:{seat}", [who for who in CAST if who not in saloon])
    assert dealt(seed).after(IN_ORDER).after(IN_ORDER).waiting == (chance.below("first", 2),)


def test_each_seat_starts_with_three_cameras_a_bullet_and_a_handcuff_before_hidden_tokens():
    seen = dealt().seen_by(0)
    assert [(s.cameras, s.bullets, s.handcuffs, s.ballots) for s in seen.seats] == [(3, 1, 1, 0)] * 2
    assert (seen.tokens, seen.stock_size, seen.secrets) == (("hidden",) * 8, 5, None)


@pytest.mark.parametrize("first", [0, 1])
def test_both_seats_arrange_at_once_and_no_turn_begins_until_both_have(first):
    game = dealt()
    assert game.waiting == (0, 1)
    game = game.after(IN_ORDER, first)
    seen = game.seen_by(first)
    assert game.waiting == (1 - first,)
    assert (seen.phase, seen.turn, seen.turn_number, seen.actions_left) == ("arranging", None, None, None)
    assert characters(seen.seats[first].street) == CAST[:8]
    seen = game.after(IN_ORDER).seen_by(first)
    assert (seen.phase, seen.turn_number, seen.actions_left) == ("acting", 1, 2)


def test_only_the_dealt_layout_is_listed_and_the_list_says_that_it_is_not_all():
    game = dealt()
    side, choices = game.state.sides[1], OUTLAWS.choices(game.state, 1)
    assert (choices.legal, choices.exhaustive) == ((Arrange(side.street, side.saloon),), False)
    assert OUTLAWS.choices(table().state, 0).exhaustive


def test_a_saloon_is_hidden_until_both_seats_have_arranged():
    one = dealt().after(IN_ORDER, 0)
    another = dealt().after(act("arrange", street=[CAST[0], *CAST[3:]], saloon=CAST[1:3]), 0)
    assert characters(one.seen_by(1).seats[0].saloon) == [None, None]
    assert (one.seen_by(1), one.observation(1).feed()) == (another.seen_by(1), another.observation(1).feed())
    seen = another.after(IN_ORDER).seen_by(SPECTATOR)
    assert [characters(seat.saloon) for seat in seen.seats] == [["hitman", "sheriff"], ["reverend", "mayor"]]
    assert [characters(seat.street) for seat in seen.seats] == [[None] * 8] * 2


def test_a_layout_names_everyone_once_and_keeps_the_governor_on_the_street():
    assert dealt().refusal(act("arrange", street=CAST[:8], saloon=["mayor", "mayor"])) == "invalid_layout"
    assert dealt().refusal(act("arrange", street=CAST[:8], saloon=["governor", "mayor"])) == "invalid_layout"
    assert dealt().refusal(act("arrange", street=CAST[2:], saloon=CAST[:2])) == "governor_in_saloon"


def test_each_action_belongs_to_one_phase():
    assert {dealt().refusal(act(kind)) for kind in ("shoot", "submit")} == {"wrong_phase"}
    assert {table().refusal(action) for action in (IN_ORDER, act("submit"), act("intercede"))} == {"wrong_phase"}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (act("swap", columns=[5, 2]), Swap((2, 5))),
        (act("saloon", columns=[5, 2], street=["Mayor", "HITMAN"]), Saloon((2, 5), ("hitman", "mayor"))),
        (act("saloon", columns=[2, 5], street=["mayor", "hitman"]), Saloon((2, 5), ("mayor", "hitman"))),
        (act("rearrange", columns=[4, 3]), Rearrange((3, 4))),
        (act("rearrange", columns=[4, 3, 2]), Rearrange((2, 4, 3))),
        (act("rearrange", columns=[4, 2, 3]), Rearrange((2, 3, 4))),
        (act("arrange", street=CAST[:8], saloon=["mayor", "reverend"]), Arrange(tuple(CAST[:8]), tuple(CAST[8:]))),
    ],
)
def test_an_action_has_one_stored_form(typed, stored):
    assert OUTLAWS.read_action(typed) == stored


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        (act("look", column=8), "column"),
        (act("look", column=-1), "column"),
        (act("swap", columns=[3, 3]), "columns"),
        (act("feint", columns=[3, 3]), "columns"),
        (act("saloon", columns=[3, 3], street=["mayor", "hitman"]), "columns"),
        (act("rearrange", columns=[2, 3, 2]), "columns"),
        (act("swap", columns=[1, 2, 3]), "columns"),
        (act("rearrange", columns=[1]), "columns"),
        (act("rearrange", columns=[1, 2, 3, 4]), "columns"),
        (act("saloon", columns=[1, 2], street=["mayor"]), "street"),
        (act("arrange", street=CAST[:7], saloon=CAST[8:]), "street"),
        (act("rob", suspect="banker"), "suspect"),
        (act("call", column=1, token="camera"), "token"),
    ],
)
def test_an_action_of_the_wrong_shape_is_malformed_and_names_its_field(typed, field):
    with pytest.raises(Malformed) as refused:
        OUTLAWS.read_action(typed)
    assert list(refused.value.particulars["errors"]) == [f"action.{field}"]


def test_max_turns_is_200_unless_set_between_2_and_1000():
    given = [OUTLAWS.read_options(typed, 2).max_turns for typed in ({}, {"max_turns": 2}, {"max_turns": 1000})]
    assert given == [200, 2, 1000]
    for beyond in (1, 1001):
        with pytest.raises(Malformed):
            OUTLAWS.read_options({"max_turns": beyond}, 2)
