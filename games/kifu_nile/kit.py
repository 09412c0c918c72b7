"""The test kit of Nile. `docs/testing-a-game.md` describes its parts."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations
from random import Random

from kifu.testing import Position, Story, TypedAction, swapped
from kifu_nile.actions import Trade
from kifu_nile.cards import CROPS, CROPS_ON_CARD
from kifu_nile.facts import DeckStacked, Drew, Flooded, LocustStruck
from kifu_nile.state import Nile

# Long enough for the suite to reach a reshuffle.
OPTIONS = {"reshuffles": 2}
SHORTEST_OPTIONS = {"reshuffles": 0}


def assert_conserved(position: Position[Nile]) -> None:
    """Every card is in exactly one place, and no crop has two fields."""
    game = position.state
    crops = CROPS[: {5: 6, 6: 7}.get(len(game.hands), 5)]
    planted = ([field.crop] * field.size for field in game.fields)
    cards = chain(game.deck, game.discards, *game.hands, *game.storages, *game.speculations, *planted)
    assert Counter(cards) == Counter([*crops * 14, *map("+".join, combinations(crops, 2)), "locust"])
    assert len({field.crop for field in game.fields if field.size > 0}) == len(game.fields)


def any_action(position: Position[Nile], seat: int, rng: Random) -> TypedAction:
    """A well-shaped action, which may be illegal."""

    def some(held: Sequence[str], count: int) -> list[str]:
        if rng.random() < 0.15 or not held:
            return rng.choices(list(CROPS_ON_CARD), k=count)
        return rng.sample(held, min(count, len(held)))

    hand, storage = position.state.hands[seat], position.state.storages[seat]
    kind = rng.choice(["market", "offering", "plant", "plant", "plant", "speculate", "pass"])
    if kind == "pass":
        return {"type": kind}
    if kind in ("market", "offering"):
        return {"type": kind, "hand": some(hand, rng.randrange(3)), "storage": some(storage, rng.randrange(3))}
    fitting = [card for card in hand if ("+" in card) == (kind == "speculate")]
    return {"type": kind, "cards": some(rng.choice([hand, fitting, fitting]), rng.choice([1, 2, 2, 3]))}


def twin(story: Story[Nile], seat: int | None, rng: Random) -> Story[Nile] | None:
    """The story with a change to the deck, or to what another seat holds, drew, stores or paid."""
    other = rng.choice(SECRET_CHANGES)(story, seat, rng)
    # The result shows how much of each storage is left.
    return other if other and other.end() and other.last().result == story.last().result else None


def hands_swapped(story: Story[Nile], seat: int | None, rng: Random) -> Story[Nile] | None:
    """Two other seats were dealt each other's card."""
    others = [other for other in range(story.seats) if other != seat]
    if len(others) < 2:
        return None
    one, another = (5 * other + rng.randrange(5) for other in rng.sample(others, 2))
    return story.rigged({"deal": lambda cards: swapped(cards, one, another)})


def deck_reordered(story: Story[Nile], seat: int | None, rng: Random) -> Story[Nile] | None:
    """The cards still to be drawn, the locust too, lie in the opposite order."""
    label, _, takers = _current_deck(story)
    return story.rigged({label: lambda deck: deck[: len(takers)] + deck[len(takers) :][::-1]})


def another_draw(story: Story[Nile], seat: int | None, rng: Random) -> Story[Nile] | None:
    """A card that another seat drew changes places with one that a third drew, or that is still in the deck."""
    label, deck, takers = _current_deck(story)
    drawn = [place for place, taker in enumerate(takers) if taker not in (seat, "everyone")]
    undrawn = [place for place in range(len(takers), len(deck)) if deck[place] != "locust"]
    if not drawn:
        return None
    one, another = rng.choice(drawn), rng.choice(drawn + undrawn)
    return story.rigged({label: lambda deck: swapped(deck, one, another)})


def another_payment(story: Story[Nile], seat: int | None, rng: Random) -> Story[Nile] | None:
    """Another seat paid other cards, as many of them from hand. A reshuffle since then would bring them to light."""
    positions = story.positions()
    trades = [
        (index, payer, paid)
        for index, (payer, paid) in enumerate(story.moves)
        if payer != seat
        and isinstance(paid, Trade)
        and positions[index].state.reshuffles_left == positions[-1].state.reshuffles_left
    ]
    if not trades:
        return None
    index, payer, paid = rng.choice(trades[-3:])
    game = positions[index].state
    hand, storage = rng.sample(game.hands[payer], len(paid.hand)), rng.sample(game.storages[payer], len(paid.storage))
    return story.with_move(index, type(paid)(tuple(hand), tuple(storage)).stored())


SECRET_CHANGES = (hands_swapped, deck_reordered, another_draw, another_payment)


def _current_deck(story: Story[Nile]) -> tuple[str, tuple[str, ...], list[int | str]]:
    """The label of the current deck's shuffle, its cards, and who saw each card that has left it."""
    decks: list[tuple[str, ...]] = []
    takers: list[int | str] = []
    for fact in story.last().facts:
        match fact:
            case DeckStacked(cards=cards):
                decks, takers = [*decks, cards], []
            case Drew(seat=taker, count=count):
                takers += [taker] * count
            case Flooded() | LocustStruck():
                takers.append("everyone")
    return f"deck:{len(decks) - 1}", decks[-1], takers
