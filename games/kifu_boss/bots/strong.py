"""The strong bot of The Boss, which plays out each choice to the end of the round and evaluates the result."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from kifu import best
from kifu_boss.actions import BossAction, Hold, Play, Send
from kifu_boss.bots import basic
from kifu_boss.bots.basic import EXPERT_WORTH_PER_ROUND, BossObservation, rounds_to_come, worth_of
from kifu_boss.bots.determinization import Sampler
from kifu_boss.bots.rollout import Rollout
from kifu_boss.bots.simulator import NOBODY, Round
from kifu_boss.cards import DECK, MONEY, Police, ends_the_game
from kifu_boss.view import BossState

# The number of rollouts in one decision.
TRIALS = 3300
UNUSED_OCCASIONAL_WORTH = (0.0, 0.6, 0.8, 0.9, 0.95)  # in money, by the number of rounds to come
LEAD_SCALE = (0.6, 2.6, 3.6, 4.4, 5.0)  # the lead that makes the odds of winning e to 1, by the same
TIE_BREAK_WORTH = 0.5
HEAD_START = 0.1


class Determinization(NamedTuple):
    rollout: Rollout
    rounds_to_come: int


def choose(observation: BossObservation, rng: Random, trials: int = TRIALS) -> BossAction:
    state, sampler, rounds = observation.state, Sampler(observation), rounds_to_come(observation.state)
    worth = {card: worth_of(card, rounds) for card in DECK}

    def sample() -> Determinization:
        secrets = sampler.sample(rng)
        rollout = Rollout.of(Round.of(state, secrets), worth, rounds)
        return Determinization(rollout, _rounds_after(state, secrets.police_pile))

    candidates = list(dict.fromkeys([basic.choose(observation, rng), *_candidates(observation)]))
    return best(candidates, sample, partial(_value, observation), trials, [HEAD_START])


def _candidates(observation: BossObservation) -> Iterator[BossAction]:
    """The actions worth trying, with sends in order of size.

    Each size and city gives two sends: with the fewest occasionals, and with the most.
    """
    crews: dict[tuple[int, str], list[Send]] = {}
    for action in observation.legal:
        if isinstance(action, Send):
            crews.setdefault((action.experts + action.occasionals, action.city), []).append(action)
        else:
            yield action
    for pick in (min, max):
        for size_and_city in sorted(crews):
            yield pick(crews[size_and_city], key=lambda send: send.occasionals)


def _rounds_after(state: BossState, pile: tuple[Police, ...]) -> int:
    police = state.police + pile
    return next(last for last in range(state.round, len(police) + 1) if ends_the_game(police[:last])) - state.round


def _value(observation: BossObservation, determinization: Determinization, action: BossAction) -> float:
    rollout = determinization.rollout.copy()
    match action:
        case Play(card=card):
            rollout.play(card)
        case Send(city=city, experts=experts, occasionals=occasionals):
            rollout.round.send(rollout.round.names.index(city), experts, occasionals)
            rollout.play(rollout.policy_card())
        case Hold():
            rollout.play(rollout.policy_card())
    rollout.finish()
    projected, scale = (
        _projected_money(observation.state, rollout.round, determinization.rounds_to_come),
        LEAD_SCALE[determinization.rounds_to_come],
    )
    return 1 / sum([math.exp((money - projected[observation.seat]) / scale) for money in projected])


def _projected_money(state: BossState, round: Round, rounds: int) -> list[float]:
    """Each seat's money after the round, adjusted for what its gangsters can earn later or for the tie-break."""
    gains = [UNUSED_OCCASIONAL_WORTH[rounds] * occasionals for occasionals in round.occasionals]
    for reward, winner in zip(round.rewards, round.leaders, strict=False):
        if winner != NOBODY:
            gains[winner] += MONEY[reward] or worth_of(reward, rounds)
    if (chicago_leader := round.leaders[-1]) != NOBODY:
        gains[chicago_leader] += round.chicago_amount()
    if not rounds:
        most = max(gains)
        gains = [gain + TIE_BREAK_WORTH * (gain == most) for gain in gains]
    expert = EXPERT_WORTH_PER_ROUND * rounds
    return [gang.money + gain - expert * gang.killed for gang, gain in zip(state.seats, gains, strict=True)]
