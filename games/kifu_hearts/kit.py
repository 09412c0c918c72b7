"""What the conformance suite needs to know about Hearts."""

from itertools import chain

from kifu.testing import swapped
from kifu_hearts.cards import DECK, TWO_OF_CLUBS

OPTIONS = {"start_score": 40}


def assert_conserved(position):
    game = position.state
    in_transit = chain(*game.passed) if game.phase == "passing" else ()
    plays = chain(game.trick, *(trick.plays for trick in game.tricks))
    assert sorted([*chain(*game.hands), *in_transit, *(play.card for play in plays)]) == sorted(DECK)


def any_action(position, seat, dice):
    hand = position.state.hands[seat]
    pool = hand if dice.random() < 0.8 else DECK
    if dice.random() < 0.3:
        return {"type": "pass", "cards": dice.choices(pool, k=3)}
    return {"type": "play", "card": dice.choice(pool)}


def twin(story, seat, dice):
    """Two other seats were dealt each other's card, in the hand being played."""
    game = story.end().state
    a, b = dice.sample([other for other in range(4) if other != seat], 2)
    kept = [[c for c in game.hands[s] if c not in game.received[s] and c != TWO_OF_CLUBS] for s in (a, b)]
    if not all(kept):
        return None
    one, other = map(dice.choice, kept)
    return story.rigged({f"hand:{game.hand_number}": lambda deck: swapped(deck, deck.index(one), deck.index(other))})
