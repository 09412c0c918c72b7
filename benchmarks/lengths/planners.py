"""The plans that a person could make while waiting, from their own view, as the browser offers them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

import msgspec

from domain.table.plans import Steps
from kifu import AnyObservation
from kifu_boss.bots import basic as boss_bot
from kifu_hearts.actions import Play
from kifu_hearts.cards import ORDER, suit

Planner = Callable[[AnyObservation, Random], Steps]


def an_answer_for_each_suit(observation: AnyObservation, rng: Random) -> Steps:
    """Plans the lowest card of each suit held, unless the seat's next decision may be a pass or a lead."""
    view = observation.state
    if view.phase != "playing":
        return ()
    following = [played for played in view.trick if suit(played.card) == suit(view.trick[0].card)]
    if following and max(following, key=lambda played: ORDER[played.card]).seat == observation.seat:
        return ()
    lowest = {suit(card): card for card in reversed(view.hand)}
    return (tuple(map(Play, lowest.values())),) if lowest else ()


def the_next_turn(observation: AnyObservation, rng: Random) -> Steps:
    """Plans the send and the card that the basic bot would choose now. The next round's cards are not yet dealt."""
    view = observation.state
    if not view.hand:
        return ()
    playing = replace(observation, state=msgspec.structs.replace(view, phase="playing"))
    return (boss_bot.choose(observation, rng),), (boss_bot.choose(playing, rng),)


def no_steps(observation: AnyObservation, rng: Random) -> Steps:
    return ()


PLANNERS: Mapping[str, Planner] = {"hearts": an_answer_for_each_suit, "boss": the_next_turn}
"""By game. Any other game has `no_steps`, and so only its forced moves."""
