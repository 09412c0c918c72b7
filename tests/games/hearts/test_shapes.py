"""What a player may type in Hearts, and the state that they get back."""

import msgspec
import pytest

from domain.canonical import jcs
from domain.refusals import Malformed
from kifu.testing import Position
from kifu.viewer import SPECTATOR
from kifu_hearts import GAME as HEARTS
from kifu_hearts.actions import Pass, Play
from tests.games.hearts.positions import WHOLE_SUITS, after, give, last_trick, opening, passing, play


def state_of(position, viewer):
    return msgspec.json.decode(jcs(position.seen_by(viewer)))


@pytest.mark.parametrize("typed", ["TD", "td", "10D", "10d", " Td ", "１０Ｄ"])
def test_a_card_is_read_however_it_is_typed(typed):
    assert HEARTS.read_action({"type": "PLAY", "card": typed}) == Play("TD")


def test_a_pass_is_stored_in_standard_order():
    assert HEARTS.read_action(give("2s ac 10c")) == Pass(("TC", "AC", "2S"))


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ("play 2C", "action"),
        (None, "action"),
        ({}, "action.type"),
        ({"type": "bid"}, "action.type"),
        ({"type": None}, "action.type"),
        ({"type": ["play"]}, "action.type"),
        ({"type": "play"}, "action.card"),
        *[(play(card), "action.card") for card in ("1C", "C2", "2X", "", "2C 3C", 2, None, ["2C"])],
        ({**play("2C"), "seat": 1}, "action.seat"),
        ({"type": "pass"}, "action.cards"),
        *[(give(gift), "action.cards") for gift in ("", "2C 3C", "2C 3C 4C 5C")],
        ({"type": "pass", "cards": "2C 3C 4C"}, "action.cards"),
        ({"type": "pass", "cards": {"2C": 1, "3C": 1, "4C": 1}}, "action.cards"),
        (give("2C ZZ 4C"), "action.cards.1"),
    ],
)
def test_an_action_of_the_wrong_shape_is_malformed_and_names_its_field(typed, field):
    with pytest.raises(Malformed) as refused:
        HEARTS.read_action(typed)
    assert list(refused.value.particulars["errors"]) == [field]


@pytest.mark.parametrize(("options", "score"), [({}, 100), ({"start_score": 1}, 1), ({"start_score": 500}, 500)])
def test_every_seat_starts_with_the_start_score(options, score):
    assert Position.dealt(HEARTS, 4, **options).state.scores == (score,) * 4


@pytest.mark.parametrize("score", [0, -1, 501, 7.5, "75", True, None])
def test_a_start_score_that_is_not_a_whole_number_from_1_to_500_is_malformed(score):
    with pytest.raises(Malformed, match=r"options\.start_score"):
        HEARTS.read_options({"start_score": score}, 4)


def test_the_state_during_a_trick_has_every_field():
    assert state_of(after(opening(*WHOLE_SUITS), "2C AD AH AS 3C 2D"), 1) == {
        "hand_number": 4,
        "phase": "playing",
        "direction": "none",
        "hand": WHOLE_SUITS[1].split()[1:-1],
        "passed": [],
        "received": [],
        "trick": [{"seat": 0, "card": "3C"}, {"seat": 1, "card": "2D"}],
        "tricks": [{"winner": 0, "plays": [{"seat": s, "card": c} for s, c in enumerate(["2C", "AD", "AH", "AS"])]}],
        "hearts_broken": True,
        "seats": [{"hand_size": n, "taken": t, "score": 100} for n, t in [(11, 1), (11, 0), (12, 0), (12, 0)]],
        "history": [],
        "secrets": None,
    }


def test_a_seat_sees_what_it_passed_at_once_and_what_it_received_when_all_have_passed():
    game, seen = passing(*WHOLE_SUITS), []
    for seat, gift in enumerate(["4C 3C 2C", "2D 3D 4D", "2H 3H 4H", "AS QS KS"]):
        game = game.after(give(gift), seat)
        seen.append((state_of(game, 1)["passed"], state_of(game, 1)["received"]))
    mine = ["2D", "3D", "4D"]
    assert seen == [([], []), (mine, []), (mine, []), (mine, ["2C", "3C", "4C"])]


def test_a_spectator_has_no_cards_of_their_own():
    seen = state_of(passing(*WHOLE_SUITS).after(give("2C 3C 4C"), 0), SPECTATOR)
    assert [seen[field] for field in ("hand", "passed", "received", "secrets")] == [None] * 4
    assert [seat["hand_size"] for seat in seen["seats"]] == [10, 13, 13, 13]


def test_the_final_state_keeps_the_last_hand_with_the_points_taken_even_after_a_moon():
    seen = state_of(last_trick("AH 2C 3C 4C", taken=(25, 0, 0, 0), scores=(9,) * 4, number=5), 0)
    assert (seen["phase"], seen["hand_number"], seen["hand"], seen["trick"]) == ("over", 5, [], [])
    assert (len(seen["tricks"]), seen["history"]) == (13, [[0, 26, 26, 26]])
    assert [(seat["taken"], seat["score"]) for seat in seen["seats"]] == [(26, 9), (0, -17), (0, -17), (0, -17)]
