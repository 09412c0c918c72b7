"""The options, actions and facts of Hearts."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from kifu import Action, Fact, Options
from kifu_hearts.cards import Card, Cards, in_order

Direction = Literal["left", "across", "right", "none"]


class HeartsOptions(Options, frozen=True):
    start_score: Annotated[
        int, Meta(ge=1, le=500, description="Every seat's score at the start: 100 is the normal game, 75 the fast one.")
    ] = 100


class Pass(Action, frozen=True, tag="pass"):
    cards: Annotated[Cards, Meta(min_length=3, max_length=3)]

    def stored(self) -> Self:
        return type(self)(in_order(self.cards))


class Play(Action, frozen=True, tag="play"):
    card: Card


HeartsAction = Pass | Play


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
    """`moon` is the seat that shot the moon, if one did."""

    lost: tuple[int, ...]
    moon: int | None


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


HeartsFact = (
    HandBegan | Dealt | Passed | CardsPassed | CardsReceived | TricksBegan | CardPlayed | TrickTaken | HandScored
) | GameEnded
