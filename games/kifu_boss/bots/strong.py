"""The Boss by search: each choice is played out to the end of the round, and valued as a chance of winning the game."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from kifu import best
from kifu_boss.bots import basic
from kifu_boss.bots.basic import EXPERT_FOR_A_ROUND, BossSight, rounds_to_come, worth_of
from kifu_boss.bots.playout import Playout
from kifu_boss.bots.sampler import Sampler
from kifu_boss.bots.simulator import NOBODY, Round
from kifu_boss.cards import DECK, MONEY, Police, ends_the_game
from kifu_boss.language import BossAction, Hold, Play, Send
from kifu_boss.view import BossState

# The work of one decision.
TRIALS = 3300
OCCASIONAL_KEPT = (0.0, 0.6, 0.8, 0.9, 0.95)  # in money, by the number of rounds to come
SWING = (0.6, 2.6, 3.6, 4.4, 5.0)  # the lead that makes the odds of winning e to 1, by the same
TIE_WON = 0.5
HEAD_START = 0.1


class World(NamedTuple):
    playout: Playout
    rounds_to_come: int


def choose(sight: BossSight, dice: Random, trials: int = TRIALS) -> BossAction:
    seen, sampler, rounds = sight.state, Sampler(sight), rounds_to_come(sight.state)
    worth = {card: worth_of(card, rounds) for card in DECK}

    def sample() -> World:
        secrets = sampler.sample(dice)
        playout = Playout.of(Round.of(seen, secrets), worth, rounds)
        return World(playout, _rounds_after(seen, secrets.police_pile))

    candidates = list(dict.fromkeys([basic.choose(sight, dice), *_candidates(sight)]))
    return best(candidates, sample, partial(_value, sight), trials, [HEAD_START])


def _candidates(sight: BossSight) -> Iterator[BossAction]:
    """Sendings go smallest first. Of each size there are two: with as few occasionals as can be, and with as many."""
    crews: dict[tuple[int, str], list[Send]] = {}
    for action in sight.legal:
        if isinstance(action, Send):
            crews.setdefault((action.experts + action.occasionals, action.city), []).append(action)
        else:
            yield action
    for pick in (min, max):
        for size_and_city in sorted(crews):
            yield pick(crews[size_and_city], key=lambda send: send.occasionals)


def _rounds_after(seen: BossState, pile: tuple[Police, ...]) -> int:
    police = seen.police + pile
    return next(last for last in range(seen.round, len(police) + 1) if ends_the_game(police[:last])) - seen.round


def _value(sight: BossSight, world: World, action: BossAction) -> float:
    playout = world.playout.copy()
    match action:
        case Play(card=card):
            playout.play(card)
        case Send(city=city, experts=experts, occasionals=occasionals):
            playout.round.send(playout.round.names.index(city), experts, occasionals)
            playout.play(playout.usual_card())
        case Hold():
            playout.play(playout.usual_card())
    playout.finish()
    fortunes, swing = _fortunes(sight.state, playout.round, world.rounds_to_come), SWING[world.rounds_to_come]
    return 1 / sum([math.exp((fortune - fortunes[sight.seat]) / swing) for fortune in fortunes])


def _fortunes(seen: BossState, round: Round, rounds: int) -> list[float]:
    """Each seat's money after the round, give or take what its gangsters can earn later, or what breaks a tie."""
    gains = [OCCASIONAL_KEPT[rounds] * occasionals for occasionals in round.occasionals]
    for reward, winner in zip(round.rewards, round.leaders, strict=False):
        if winner != NOBODY:
            gains[winner] += MONEY[reward] or worth_of(reward, rounds)
    if (boss := round.leaders[-1]) != NOBODY:
        gains[boss] += round.chicago_amount()
    if not rounds:
        most = max(gains)
        gains = [gain + TIE_WON * (gain == most) for gain in gains]
    expert = EXPERT_FOR_A_ROUND * rounds
    return [gang.money + gain - expert * gang.killed for gang, gain in zip(seen.seats, gains, strict=True)]
