"""Hearts by rules of thumb."""

from random import Random

from domain.games.hearts.cards import POINTS, RANKS, in_order, suit
from domain.games.hearts.language import HeartsAction, HeartsFact, HeartsOptions, Pass, Play
from domain.games.hearts.rules import winning
from projections.views.games.hearts import HeartsState
from workers.bots.sight import Sight

HeartsSight = Sight[HeartsState, HeartsOptions, HeartsAction, HeartsFact]


def choose(sight: HeartsSight, dice: Random) -> HeartsAction:
    seen = sight.state
    if seen.phase == "passing":
        return Pass(in_order(sorted(seen.hand or (), key=_danger)[-3:]))
    cards = [action.card for action in sight.legal if isinstance(action, Play)]
    if not seen.trick:
        return Play(min(cards, key=_danger))
    top = winning(seen.trick).card
    losers = [card for card in cards if suit(card) != suit(top) or _rank(card) < _rank(top)]
    return Play(max(losers, key=_danger) if losers else min(cards, key=_danger))


def _rank(card: str) -> int:
    return RANKS.index(card[0])


def _danger(card: str) -> int:
    return _rank(card) + POINTS[card] + (6 if card in ("KS", "AS") else 0)
