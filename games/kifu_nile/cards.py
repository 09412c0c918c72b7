"""The cards of Nile. A card is its name: a crop, two crops joined by `+`, or the locust."""

from collections.abc import Iterable
from itertools import combinations
from typing import Annotated

from kifu import one_of

CROPS = ("papyrus", "wheat", "lettuce", "castor", "flax", "grape", "onion")
CARDS_OF_A_CROP = 14
LOCUST = "locust"

SPECULATIONS = {"+".join(pair): pair for pair in combinations(CROPS, 2)}
CROPS_ON_CARD: dict[str, tuple[str, ...]] = {**{crop: (crop,) for crop in CROPS}, **SPECULATIONS, LOCUST: ()}
"""The crops on each card's face."""
ORDER = {card: place for place, card in enumerate(CROPS_ON_CARD)}

Crop = Annotated[str, one_of(CROPS)]
Crops = tuple[Crop, ...]
Card = Annotated[str, one_of(CROPS_ON_CARD, also={"+".join(pair[::-1]): card for card, pair in SPECULATIONS.items()})]
Cards = tuple[Card, ...]


def crops_for(seats: int) -> Crops:
    """Returns the crops in use with this many seats."""
    return CROPS[: max(5, seats + 1)]


def pack(crops: Crops) -> Cards:
    """Returns every card in use except the locust, in standard order."""
    return (*(crop for crop in crops for _ in range(CARDS_OF_A_CROP)), *map("+".join, combinations(crops, 2)))


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def without(held: Cards, cards: Cards) -> Cards:
    """Returns `held` less one copy of each of `cards`, ignoring any that it lacks."""
    left = list(held)
    for card in cards:
        if card in left:
            left.remove(card)
    return tuple(left)


def lacking(held: Cards, cards: Cards) -> str | None:
    """Returns the first of `cards` that is named more often than it is held, if there is one."""
    for card in dict.fromkeys(cards):
        if cards.count(card) > held.count(card):
            return card
    return None
