"""The strong bot of The Boss, which plays out each choice to the end of the round and evaluates the result.

It tries every determinization when they are few enough, as they usually are with two seats, and else samples them.
"""

from collections.abc import Iterator
from math import fsum
from random import Random

from kifu import best
from kifu_boss.actions import BossAction, Hold, Play, Send
from kifu_boss.bots import basic
from kifu_boss.bots.basic import BossObservation, rounds_to_come, worth_of
from kifu_boss.bots.determinization import Sampler
from kifu_boss.bots.evaluation import Evaluator, chances_of_rounds_to_come
from kifu_boss.bots.rollout import Rollout
from kifu_boss.bots.simulator import Determinization, Round
from kifu_boss.cards import DECK
from kifu_boss.view import BossState

# The work of one decision, as the number of rollouts for the first move of four seats. Other positions get as many
# more as cost the same.
TRIALS = 900
# What one rollout for that first move costs, in the units of `_rollout_cost`.
OPENING_ROLLOUT_COST = 152
# Added once to the total of the basic bot's action, when determinizations are sampled.
HEAD_START = 0.1


def choose(observation: BossObservation, rng: Random, trials: int = TRIALS) -> BossAction:
    candidates = list(dict.fromkeys([basic.choose(observation, rng), *_candidates(observation)]))
    if len(candidates) == 1:
        return candidates[0]
    state, sampler, rounds = observation.state, Sampler(observation), rounds_to_come(observation.state)
    worth, evaluator = {card: worth_of(card, rounds) for card in DECK}, Evaluator(state, observation.seat)
    public = Round.without_hidden_cards(state)

    def start(determinization: Determinization) -> Rollout:
        return Rollout.of(public.with_hidden_cards(determinization), worth, rounds)

    def value(rollout: Rollout, action: BossAction) -> float:
        return evaluator.win_chance(_round_after(rollout.copy(), action))

    rollouts = int(trials * OPENING_ROLLOUT_COST / _rollout_cost(state, len(candidates)))
    if sampler.count * len(candidates) > rollouts:
        return best(candidates, lambda: start(sampler.sample(rng)), value, rollouts, [HEAD_START])
    starts = [(weight, start(determinization)) for weight, determinization in sampler.weighted()]
    return max(candidates, key=lambda action: fsum(weight * value(rollout, action) for weight, rollout in starts))


def _candidates(observation: BossObservation) -> Iterator[BossAction]:
    """The actions worth trying, with sends in order of size.

    Each size and city gives two sends: with the fewest occasionals, and with the most.
    """
    sends: dict[tuple[int, str], list[Send]] = {}
    for action in observation.legal:
        if isinstance(action, Send):
            sends.setdefault((action.experts + action.occasionals, action.city), []).append(action)
        else:
            yield action
    for pick in (min, max):
        for size_and_city in sorted(sends):
            yield pick(sends[size_and_city], key=lambda send: send.occasionals)


def _rollout_cost(state: BossState, candidates: int) -> float:
    """Estimate what one rollout costs, with its share of the sampling, so that no decision takes much longer than most.

    The coefficients were fitted to microseconds of CPU. A turn costs more the more gangsters its seat has in reserve.
    One sample serves every candidate still in the search, so its share falls with the number of rounds of halving.
    """
    seats, turns = len(state.seats), sum(len(gang.backs) for gang in state.seats)
    reserves = sum(len(gang.backs) * (gang.experts + gang.occasionals) for gang in state.seats)
    evaluation = seats * len(chances_of_rounds_to_come(state))
    share_of_sample = 3 / (4 + 2 * (candidates - 1).bit_length())
    return 2.2 * turns + 0.5 * reserves + 1.2 * evaluation + share_of_sample * (4 * seats + 0.3 * turns)


def _round_after(rollout: Rollout, action: BossAction) -> Round:
    """Take `action` for the seat in turn, and play the round to its end."""
    match action:
        case Play(card=card):
            rollout.play(card)
        case Send(city=city, experts=experts, occasionals=occasionals):
            rollout.round.send(rollout.round.names.index(city), experts, occasionals)
            rollout.play(rollout.policy_card())
        case Hold():
            rollout.play(rollout.policy_card())
    rollout.finish()
    return rollout.round
