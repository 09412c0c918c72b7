"""The actions that a seat can take in Hearts."""

from typing import Annotated, Self

from msgspec import Meta

from kifu import Action
from kifu_hearts.cards import Card, Cards, in_order


class Pass(Action, frozen=True, tag="pass"):
    cards: Annotated[Cards, Meta(min_length=3, max_length=3)]

    def stored(self) -> Self:
        return type(self)(in_order(self.cards))


class Play(Action, frozen=True, tag="play"):
    card: Card


HeartsAction = Pass | Play
