"""The options, actions and facts of Nile."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from kifu import Action, Fact, Options
from kifu_nile.cards import Card, Cards, Crop, Crops, in_order

Reshuffles = Annotated[
    int, Meta(ge=0, le=6, description="How often the discards become a new deck. By default, the number of seats.")
]


class NileOptions(Options, frozen=True):
    reshuffles: Reshuffles | None = None

    def settled(self, seats: int) -> Self:
        return type(self)(self.reshuffles_for(seats))

    def reshuffles_for(self, seats: int) -> int:
        return seats if self.reshuffles is None else self.reshuffles


class Trade(Action, frozen=True):
    hand: Cards = ()
    storage: Cards = ()

    def stored(self) -> Self:
        return type(self)(in_order(self.hand), in_order(self.storage))


class Market(Trade, frozen=True, tag="market"):
    pass


class Offering(Trade, frozen=True, tag="offering"):
    pass


class Laying(Action, frozen=True):
    cards: Annotated[Cards, Meta(min_length=1)]

    def stored(self) -> Self:
        return type(self)(in_order(self.cards))


class Plant(Laying, frozen=True, tag="plant"):
    pass


class Speculate(Laying, frozen=True, tag="speculate"):
    pass


class Pass(Action, frozen=True, tag="pass"):
    pass


NileAction = Market | Offering | Plant | Speculate | Pass


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    crop: Crop
    size: int


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: Cards


class DeckStacked(Fact, frozen=True, tag="deck_stacked"):
    """A new deck, top card first."""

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
    """`won` are the cards that show a flooded crop, and `lost` the others."""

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
