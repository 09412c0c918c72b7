"""The strong bot of Hearts, which compares its choices by rollouts in many determinizations."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kifu import best
from kifu_hearts.actions import HeartsAction, Pass, Play
from kifu_hearts.bots.basic import policy_card
from kifu_hearts.bots.bits import EVERY_CARD, HEARTS, NAME, OPENING_LEAD, PENALTIES, QUEEN, SUIT_OF, each, names
from kifu_hearts.bots.determinization import Sampler
from kifu_hearts.bots.observation import HeartsObservation, PublicState, hand_of, legal_of, public_state
from kifu_hearts.bots.passing import ranked_passes
from kifu_hearts.bots.policies import shoot_moon
from kifu_hearts.bots.simulator import rollout
from kifu_hearts.rules import HAND_SIZE, PASS_OFFSET
from kifu_hearts.state import SEATS

# The work of one decision, as the number of rollouts for a pass. A card gets as many more as cost the same.
TRIALS = 2100
# What one rollout for a pass costs, with its share of the sampling, in the units of `_rollout_cost`.
PASS_ROLLOUT_COST = 79
PASSES_TRIED = 6
# A pass's estimated risk counts as much as this many rollouts.
PASS_PRIOR_SAMPLES = 60
# Points added once to the total of the card that the policies choose.
POLICY_HEAD_START = 15
# What winning or losing the game is worth, in points, when the hand ends it.
GAME_VALUE = 13


class Plan(NamedTuple):
    card: int
    shoot: bool = False


def choose(observation: HeartsObservation, rng: Random, trials: int = TRIALS) -> HeartsAction:
    if len(observation.legal) == 1:
        return observation.legal[0]
    if observation.state.phase == "passing":
        return Pass(names(_best_pass(observation, rng, trials)))
    return Play(NAME[_best_plan(observation, rng, trials).card])


def _best_plan(observation: HeartsObservation, rng: Random, trials: int) -> Plan:
    public, sampler = public_state(observation), Sampler(observation)
    scores = [seat.score for seat in observation.state.seats]

    def value(deal: list[int], plan: Plan) -> float:
        return _evaluate(rollout(deal, public, plan.card, shoot=plan.shoot), public.seat, scores)

    plans = _plans(public, hand_of(observation), legal_of(observation))
    rollouts = int(trials * PASS_ROLLOUT_COST / _rollout_cost(public, len(plans)))
    return best(plans, lambda: sampler.sample(rng), value, rollouts, [POLICY_HEAD_START])


def _rollout_cost(public: PublicState, candidates: int) -> float:
    """Estimate what one rollout costs, with its share of the sampling, so that every decision takes a similar time.

    The coefficients were fitted to microseconds of CPU. A rollout stops at the last point, so hearts lengthen it. One
    sample serves every candidate still in the search, so its share falls with the number of rounds of halving.
    """
    cards, hearts = public.unplayed.bit_count(), (public.unplayed & HEARTS).bit_count()
    share_of_sample = 3 / (4 + 2 * (candidates - 1).bit_length())
    return 0.88 * cards + 0.6 * hearts + share_of_sample * (3.5 + 0.3 * cards)


def _plans(public: PublicState, hand: int, legal: int) -> list[Plan]:
    policy_choice, others = policy_card(public, hand, legal), public.unplayed ^ hand
    if not (public.unplayed | public.trick) & PENALTIES:
        return [Plan(policy_choice)]
    cards = [policy_choice]
    for card in each(legal):
        if not any(_equivalent(card, other, others | public.trick) for other in cards):
            cards.append(card)
    plans = [Plan(card) for card in cards]
    if public.taken[public.seat] == sum(public.taken):
        plans.append(Plan(shoot_moon(legal, others, public.trick, public.top, public.shown_out), shoot=True))
    return plans


def _equivalent(card: int, other: int, rivals: int) -> bool:
    """Whether two cards are of one suit, cost the same points, and have no card of `rivals` between them."""
    return bool(card & SUIT_OF[other]) and not (card | other) & QUEEN and not rivals & abs(card - other)


def _best_pass(observation: HeartsObservation, rng: Random, trials: int) -> int:
    me, hand, offset = observation.seat, hand_of(observation), PASS_OFFSET[observation.state.direction]
    unseen, scores = each(EVERY_CARD ^ hand), [seat.score for seat in observation.state.seats]

    def sample() -> list[int]:
        """Deal the unseen cards, and make the other seats pass as the basic bot would. This seat then has 16."""
        rng.shuffle(unseen)
        dealt = [sum(unseen[first : first + HAND_SIZE]) for first in range(0, len(unseen), HAND_SIZE)]
        dealt.insert(me, hand)
        passed_by = [0 if seat == me else ranked_passes(dealt[seat])[0][1] for seat in range(SEATS)]
        return [dealt[seat] ^ passed_by[seat] ^ passed_by[(seat - offset) % SEATS] for seat in range(SEATS)]

    def value(before: list[int], passed: int) -> float:
        deal = [cards ^ passed if seat in (me, (me + offset) % SEATS) else cards for seat, cards in enumerate(before)]
        leader = next(seat for seat in range(SEATS) if deal[seat] & OPENING_LEAD)
        return _evaluate(rollout(deal, PublicState(leader), OPENING_LEAD), me, scores)

    ways = ranked_passes(hand)[:PASSES_TRIED]
    return best([passed for _, passed in ways], sample, value, trials, [-PASS_PRIOR_SAMPLES * risk for risk, _ in ways])


def _evaluate(lost: Sequence[int], seat: int, scores: Sequence[int]) -> float:
    """The other seats' mean loss minus this seat's, plus or minus `GAME_VALUE` if the hand ends the game."""
    gain = (sum(lost) - SEATS * lost[seat]) / (SEATS - 1)
    if min(scores) > max(lost):
        return gain
    after = [score - loss for score, loss in zip(scores, lost, strict=True)]
    return gain if min(after) > 0 else gain + (GAME_VALUE if after[seat] == max(after) else -GAME_VALUE)
