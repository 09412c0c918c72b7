"""The actions that a seat can take in The Boss."""

from typing import Annotated

from msgspec import Meta

from kifu import Action
from kifu_boss.cards import Card, CityName

Count = Annotated[int, Meta(ge=0)]


class Send(Action, frozen=True, tag="send"):
    city: CityName
    experts: Count = 0
    occasionals: Count = 0


class Hold(Action, frozen=True, tag="hold"):
    pass


class Play(Action, frozen=True, tag="play"):
    card: Card


BossAction = Send | Hold | Play
