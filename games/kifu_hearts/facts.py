"""The facts that record a game of Hearts."""

from typing import Literal

from kifu import Fact
from kifu_hearts.cards import Card, Cards

Direction = Literal["left", "across", "right", "none"]


class HandBegan(Fact, frozen=True, tag="hand_began"):
    hand_number: int
    direction: Direction


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: Cards


class Passed(Fact, frozen=True, tag="passed"):
    seat: int


class CardsPassed(Fact, frozen=True, tag="cards_passed"):
    seat: int
    cards: Cards


class CardsReceived(Fact, frozen=True, tag="cards_received"):
    seat: int
    cards: Cards


class TricksBegan(Fact, frozen=True, tag="tricks_began"):
    leader: int


class CardPlayed(Fact, frozen=True, tag="card_played"):
    seat: int
    card: Card


class TrickTaken(Fact, frozen=True, tag="trick_taken"):
    seat: int
    points: int


class HandScored(Fact, frozen=True, tag="hand_scored"):
    """The points that each seat lost in a hand. `moon` is the seat that shot the moon, if one did."""

    lost: tuple[int, ...]
    moon: int | None


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


HeartsFact = (
    HandBegan | Dealt | Passed | CardsPassed | CardsReceived | TricksBegan | CardPlayed | TrickTaken | HandScored
) | GameEnded
