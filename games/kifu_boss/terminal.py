"""Draws a game of The Boss in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType

from kifu.terminal import grid, joined, known, seat_label
from kifu_boss.cards import CHICAGO, CITY, FACE, city_title
from kifu_boss.rules import LAPS
from kifu_boss.state import Crew
from kifu_boss.view import BossCity, BossSeat, BossState

_LEGEND = "(e: experts, oc: occasionals)"


def draw(state: BossState, names: Sequence[str], you: int | None) -> RenderableType:
    heading = f"Round {state.round}{' (the last)' if state.last_round else ''}, lap {state.lap} of {LAPS}"
    pile = f"; to come: {joined(state.secrets.police_pile)}" if state.secrets else ""
    seats = range(len(names))
    cities = grid(
        ["City", *(f"Seat {seat}" for seat in seats), "Played", "Reward" if state.secrets else "Reward may be"],
        (_city(state, city) for city in state.cities),
    )
    gangs = grid(["Seat", "Money", "Reserve", "Hand"], (_gang(state, seat, names, you) for seat in seats))
    losses = [
        f"{name}: {lost}" for name, gang in zip(names, state.seats, strict=True) if (lost := "; ".join(_losses(gang)))
    ]
    return Group(f"{heading}. Police: {joined(state.police)}{pile}", "", cities, "", gangs, *losses, _LEGEND)


def _city(state: BossState, city: BossCity) -> tuple[object, ...]:
    if city.name == CHICAGO:
        reward = f"${state.chicago_amount}"
    elif state.secrets:
        reward = _faces(card for card in state.secrets.rewards if CITY[card] == city.name)
    else:
        reward = _faces(city.possible_rewards)
    return city_title(city.name), *map(_crew, city.gangsters), _faces(city.played), reward


def _gang(state: BossState, seat: int, names: Sequence[str], you: int | None) -> tuple[object, ...]:
    gang = state.seats[seat]
    hand = known(seat, you, state.hand, state.secrets.hands if state.secrets else None)
    if hand is None:
        held = (f"{city_title(city)} {' '.join('?' for _ in backs)}" for city, backs in groupby(gang.backs))
    else:
        held = (f"{city_title(city)} {_faces(cards)}" for city, cards in groupby(hand, CITY.__getitem__))
    return seat_label(seat, names), f"${gang.money}", _crew(gang), joined(held)


def _losses(gang: BossSeat) -> Iterator[str]:
    yield from (f"an expert away until round {back_for}" for back_for in gang.away)
    if gang.killed:
        yield f"{gang.killed} killed"
    if gang.banished:
        yield "banished from Cincinnati"


def _crew(crew: Crew | BossSeat) -> str:
    return " ".join(f"{count}{kind}" for count, kind in ((crew.experts, "e"), (crew.occasionals, "oc")) if count) or "."


def _faces(cards: Iterable[str]) -> str:
    return joined((f"${FACE[card]}" if FACE[card].isdigit() else FACE[card] for card in cards), " ")
