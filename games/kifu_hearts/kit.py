"""The test kit of Hearts. `docs/testing-a-game.md` describes its parts."""

from itertools import chain
from random import Random

from kifu.testing import Position, Story, TypedAction, swapped
from kifu_hearts.cards import DECK, TWO_OF_CLUBS
from kifu_hearts.state import Hearts

# Several hands, so that the suite reaches every direction of passing.
OPTIONS = {"start_score": 40}
SHORTEST_OPTIONS = {"start_score": 1}


def assert_conserved(position: Position[Hearts]) -> None:
    """Each of the 52 cards is in exactly one place."""
    game = position.state
    in_transit = chain(*game.passed) if game.phase == "passing" else ()
    plays = chain(game.trick, *(trick.plays for trick in game.tricks))
    assert sorted([*chain(*game.hands), *in_transit, *(play.card for play in plays)]) == sorted(DECK)


def any_action(position: Position[Hearts], seat: int, rng: Random) -> TypedAction:
    """A well-shaped action, which may be illegal."""
    hand = position.state.hands[seat]
    pool = hand if rng.random() < 0.8 else DECK
    if rng.random() < 0.3:
        return {"type": "pass", "cards": rng.choices(pool, k=3)}
    return {"type": "play", "card": rng.choice(pool)}


def twin(story: Story[Hearts], seat: int | None, rng: Random) -> Story[Hearts] | None:
    """Two other seats were dealt each other's card, in the hand being played."""
    game = story.last().state
    a, b = rng.sample([other for other in range(4) if other != seat], 2)
    kept = [[c for c in game.hands[s] if c not in game.received[s] and c != TWO_OF_CLUBS] for s in (a, b)]
    if not all(kept):
        return None
    one, other = map(rng.choice, kept)
    return story.rigged({f"hand:{game.hand_number}": lambda deck: swapped(deck, deck.index(one), deck.index(other))})
