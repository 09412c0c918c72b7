"""The facts of Nile."""

from typing import Literal

from msgspec import Struct

from kifu import Fact
from kifu_nile.cards import Card, Cards, Crop, Crops


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    crop: Crop
    size: int


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: Cards


class DeckStacked(Fact, frozen=True, tag="deck_stacked"):
    """A new deck was made. `cards` has the top card first."""

    cards: Cards


class TurnBegan(Fact, frozen=True, tag="turn_began"):
    seat: int


class Flooded(Fact, frozen=True, tag="flooded"):
    card: Card


class LocustStruck(Fact, frozen=True, tag="locust_struck"):
    fields: tuple[Field, ...]


class Reshuffled(Fact, frozen=True, tag="reshuffled"):
    deck_size: int
    reshuffles_left: int


class SpeculationSettled(Fact, frozen=True, tag="speculation_settled"):
    """A speculation was resolved. `won` are its cards that show a flooded crop, and `lost` are the others."""

    seat: int
    won: Cards
    lost: Cards


class Harvested(Fact, frozen=True, tag="harvested"):
    seat: int
    crop: Crop


class Traded(Fact, frozen=True, tag="traded"):
    seat: int
    trade: Literal["market", "offering"]
    from_hand: int
    from_storage: int


class CardsPaid(Fact, frozen=True, tag="cards_paid"):
    seat: int
    hand: Cards
    storage: Crops


class Planted(Fact, frozen=True, tag="planted"):
    seat: int
    cards: Crops


class FieldOutnumbered(Fact, frozen=True, tag="field_outnumbered"):
    field: Field


class Speculated(Fact, frozen=True, tag="speculated"):
    seat: int
    cards: Cards


class Passed(Fact, frozen=True, tag="passed"):
    seat: int


class Drew(Fact, frozen=True, tag="drew"):
    seat: int
    count: int


class CardsDrawn(Fact, frozen=True, tag="cards_drawn"):
    seat: int
    cards: Cards


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


NileFact = (
    Dealt
    | DeckStacked
    | TurnBegan
    | Flooded
    | LocustStruck
    | Reshuffled
    | SpeculationSettled
    | Harvested
    | Traded
    | CardsPaid
    | Planted
    | FieldOutnumbered
    | Speculated
    | Passed
    | Drew
    | CardsDrawn
    | GameEnded
)
