"""Our Hearts and OpenSpiel's, played side by side."""

from collections import Counter
from itertools import chain
from random import Random

import pyspiel

from kifu.testing import Position
from kifu_hearts import GAME as HEARTS
from kifu_hearts.actions import Play
from kifu_hearts.cards import DECK, ORDER
from tests.games.hearts.positions import WHOLE_SUITS, opening

THEIR_GAME = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})
THEIR_DIRECTIONS = {"none": "No Pass", "left": "Left", "across": "Across", "right": "Right"}


def offered(theirs):
    return {theirs.action_to_string(action): action for action in theirs.legal_actions()}


def apply(theirs, name):
    theirs.apply_action(offered(theirs)[name])


def dealt_like(game):
    theirs = THEIR_GAME.new_initial_state()
    for name in (THEIR_DIRECTIONS[game.direction], *chain(*zip(*game.hands, strict=True))):
        apply(theirs, name)
    return theirs


def compare_passing(ours, theirs, rng):
    """OpenSpiel passes a card at a time, in seat order."""
    while ours.state.phase == "passing":
        assert theirs.current_player() == ours.waiting[0]
        assert set(offered(theirs)) == {card for action in ours.legal() for card in action.cards}
        action = rng.choice(ours.legal())
        for card in action.cards:
            apply(theirs, card)
        ours = ours.after(action)
    return ours


def compare_hand(ours, rng, greedy=None):
    """Plays one hand in both. The `greedy` seat plays high and the others low, which makes for moons."""
    theirs, before = dealt_like(ours.state), ours.state.scores
    ours = compare_passing(ours, theirs, rng)
    for _ in DECK:
        assert (theirs.current_player(),) == ours.waiting
        cards = [action.card for action in ours.legal()]
        assert set(offered(theirs)) == set(cards)
        by_rank = sorted(cards, key=lambda card: ORDER[card] % 13)
        card = rng.choice(cards) if greedy is None else by_rank[-1 if greedy in ours.waiting else 0]
        apply(theirs, card)
        ours = ours.after(Play(card))
    assert theirs.is_terminal()
    lost = [26 - kept for kept in theirs.returns()]
    assert list(ours.state.scores) == [score - loss for score, loss in zip(before, lost, strict=True)]
    return ours


def test_240_seeded_hands_agree_on_every_turn_legal_set_and_score():
    met = Counter()
    for seed in range(30):
        ours, rng = Position.dealt(HEARTS, 4, seed, start_score=500), Random(seed)
        for _ in range(8):
            met[ours.state.direction] += 1
            ours = compare_hand(ours, rng, greedy=None if seed % 3 else rng.randrange(4))
            met["moon"] += sum(ours.state.history[-1]) == 78
    assert [met[direction] for direction in THEIR_DIRECTIONS] == [60] * 4
    assert met["moon"] > 0


def test_hands_of_nothing_but_points_agree_too():
    for seed in range(10):
        for points in (WHOLE_SUITS[2], WHOLE_SUITS[2].replace("2H", "QS")):
            assert compare_hand(opening("2C", points), Random(seed)).state.history
