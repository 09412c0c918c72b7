"""The actions of Nile."""

from typing import Annotated, Self

from msgspec import Meta

from kifu import Action
from kifu_nile.cards import Cards, in_order


class Trade(Action, frozen=True):
    hand: Cards = ()
    storage: Cards = ()

    def stored(self) -> Self:
        return type(self)(in_order(self.hand), in_order(self.storage))


class Market(Trade, frozen=True, tag="market"):
    pass


class Offering(Trade, frozen=True, tag="offering"):
    pass


class CardPlay(Action, frozen=True):
    cards: Annotated[Cards, Meta(min_length=1)]

    def stored(self) -> Self:
        return type(self)(in_order(self.cards))


class Plant(CardPlay, frozen=True, tag="plant"):
    pass


class Speculate(CardPlay, frozen=True, tag="speculate"):
    pass


class Pass(Action, frozen=True, tag="pass"):
    pass


NileAction = Market | Offering | Plant | Speculate | Pass
