"""The 52 cards, each a string of rank then suit, such as `QS`."""

from collections.abc import Iterable
from typing import Annotated

from kifu import one_of

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANKS = "23456789TJQKA"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
ORDER = {card: index for index, card in enumerate(DECK)}

TWO_OF_CLUBS = "2C"
QUEEN_OF_SPADES = "QS"
POINTS = {card: 13 if card == QUEEN_OF_SPADES else int(card[1] == "H") for card in DECK}
ALL_POINTS = sum(POINTS.values())

Card = Annotated[str, one_of(DECK, also={"10" + suit: "T" + suit for suit in SUITS})]
Cards = tuple[Card, ...]


def suit(card: str) -> str:
    return card[1]


def is_heart(card: str) -> bool:
    return suit(card) == "H"


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))
