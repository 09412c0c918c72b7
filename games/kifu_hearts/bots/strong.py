"""Hearts by playing the hand out in many deals of the unseen cards."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kifu import best
from kifu_hearts.bots.basic import usual_card
from kifu_hearts.bots.bits import EVERY_CARD, NAME, OPENER, PENALTIES, QUEEN, SUIT_OF, each, names
from kifu_hearts.bots.deals import Deals
from kifu_hearts.bots.habits import shooting
from kifu_hearts.bots.passing import passes
from kifu_hearts.bots.playout import play_out
from kifu_hearts.bots.spot import HeartsSight, Spot, hand_of, legal_of, spot_of
from kifu_hearts.language import HeartsAction, Pass, Play
from kifu_hearts.rules import HAND_SIZE, SEATS_ALONG
from kifu_hearts.state import SEATS

# The work of one decision.
TRIALS = 3500
PASSES_TRIED = 6
# The rules of thumb count as this many samples of a pass, and as this many points of one sample of a card.
TRUST_IN_BURDEN = 60
TRUST_IN_HABIT = 15
# What winning or losing the game is worth, in points, when the hand ends it.
GAME_STAKE = 13


class Plan(NamedTuple):
    card: int
    shoot: bool = False


def choose(sight: HeartsSight, dice: Random, trials: int = TRIALS) -> HeartsAction:
    if len(sight.legal) == 1:
        return sight.legal[0]
    if sight.state.phase == "passing":
        return Pass(names(_best_pass(sight, dice, trials)))
    return Play(NAME[_best_plan(sight, dice, trials).card])


def _best_plan(sight: HeartsSight, dice: Random, trials: int) -> Plan:
    spot, deals, scores = spot_of(sight), Deals(sight), [seat.score for seat in sight.state.seats]

    def value(deal: list[int], plan: Plan) -> float:
        return _worth(play_out(deal, spot, plan.card, shoot=plan.shoot), spot.seat, scores)

    plans = _plans(spot, hand_of(sight), legal_of(sight))
    return best(plans, lambda: deals.draw(dice), value, trials, [TRUST_IN_HABIT])


def _plans(spot: Spot, hand: int, legal: int) -> list[Plan]:
    usual, out = usual_card(spot, hand, legal), spot.unplayed ^ hand
    if not (spot.unplayed | spot.trick) & PENALTIES:
        return [Plan(usual)]
    cards = [usual]
    for card in each(legal):
        if not any(_alike(card, other, out | spot.trick) for other in cards):
            cards.append(card)
    plans = [Plan(card) for card in cards]
    if spot.taken[spot.seat] == sum(spot.taken):
        plans.append(Plan(shooting(legal, out, spot.trick, spot.top, spot.shown_out), shoot=True))
    return plans


def _alike(card: int, other: int, rivals: int) -> bool:
    """Whether two cards cost the same and beat the same rivals."""
    return bool(card & SUIT_OF[other]) and not (card | other) & QUEEN and not rivals & abs(card - other)


def _best_pass(sight: HeartsSight, dice: Random, trials: int) -> int:
    me, hand, along = sight.seat, hand_of(sight), SEATS_ALONG[sight.state.direction]
    unseen, scores = each(EVERY_CARD ^ hand), [seat.score for seat in sight.state.seats]

    def sample() -> list[int]:
        """The hands once the others have passed as the basic bot would. This seat's has 16 cards."""
        dice.shuffle(unseen)
        dealt = [sum(unseen[first : first + HAND_SIZE]) for first in range(0, len(unseen), HAND_SIZE)]
        dealt.insert(me, hand)
        gifts = [0 if seat == me else passes(dealt[seat])[0][1] for seat in range(SEATS)]
        return [dealt[seat] ^ gifts[seat] ^ gifts[(seat - along) % SEATS] for seat in range(SEATS)]

    def value(before: list[int], gift: int) -> float:
        deal = [cards ^ gift if seat in (me, (me + along) % SEATS) else cards for seat, cards in enumerate(before)]
        leader = next(seat for seat in range(SEATS) if deal[seat] & OPENER)
        return _worth(play_out(deal, Spot(leader), OPENER), me, scores)

    ways = passes(hand)[:PASSES_TRIED]
    return best([gift for _, gift in ways], sample, value, trials, [-TRUST_IN_BURDEN * burden for burden, _ in ways])


def _worth(lost: Sequence[int], seat: int, scores: Sequence[int]) -> float:
    """How many points the seat gains on the others' mean, and the game if this hand settles it."""
    gain = (sum(lost) - SEATS * lost[seat]) / (SEATS - 1)
    if min(scores) > max(lost):
        return gain
    after = [score - loss for score, loss in zip(scores, lost, strict=True)]
    return gain if min(after) > 0 else gain + (GAME_STAKE if after[seat] == max(after) else -GAME_STAKE)
