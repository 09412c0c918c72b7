"""A bot file for Hearts that tries to shoot the moon whenever its hand gives it some hope.

It shares no code with Kifu's own bots, so it is a rival that they were not made for:

    kifu arena hearts mine.py benchmarks/tournament/hearts_moon_shooter.py
"""

from itertools import combinations
from typing import Any

RANKS, SUITS, QUEEN = "23456789TJQKA", "CDHS", "QS"
DECK = [rank + suit for suit in SUITS for rank in RANKS]
# It tries for the moon with this many losers or fewer: once it has passed, in play, and once it has taken the queen.
LOSERS_TO_PASS, LOSERS_TO_PLAY, LOSERS_WITH_QUEEN = 6, 7, 8

Cards = list[str]


def choose(view: dict[str, Any]) -> dict[str, Any]:
    state = view["state"]
    hand, trick = state["hand"], [play["card"] for play in state["trick"]]
    played = [play["card"] for earlier in state["tricks"] for play in earlier["plays"]]
    out = [card for card in DECK if card not in (*hand, *trick, *played)]
    if state["phase"] == "passing":
        return {"type": "pass", "cards": to_pass(hand, out)}
    legal = [action["card"] for action in view["decision"]["legal"]]
    taken = [seat["taken"] for seat in state["seats"]]
    mine = taken[view["you"]]
    if mine == sum(taken) and losers(hand, out) <= (LOSERS_WITH_QUEEN if mine >= 13 else LOSERS_TO_PLAY):
        return {"type": "play", "card": to_shoot(legal, trick, out)}
    rival_may_shoot = not mine and max(taken) == sum(taken) and (max(taken) >= 16 or 5 <= max(taken) < 13)
    return {"type": "play", "card": to_block(legal, trick, out) if rival_may_shoot else to_duck(legal, trick, out)}


def rank(card: str) -> int:
    return RANKS.index(card[0])


def of_suit(cards: Cards, suit: str) -> Cards:
    return sorted((card for card in cards if card[1] == suit), key=rank)


def scores(card: str) -> bool:
    return card[1] == "H" or card == QUEEN


def above(card: str, out: Cards) -> int:
    return sum(other[1] == card[1] and rank(other) > rank(card) for other in out)


def winning(cards: Cards, trick: Cards) -> Cards:
    """The cards that would be winning the trick, lowest first."""
    return [card for card in of_suit(cards, trick[0][1]) if not above(card, trick)]


def losers(hand: Cards, out: Cards) -> int:
    """The tricks that the hand is likely to lose if it plays each suit from the top. A heart counts twice."""
    total = 0
    for suit in SUITS:
        rounds = (len(of_suit(out, suit)) + 1) // 2
        top = of_suit(hand, suit)[::-1][:rounds]
        total += (2 if suit == "H" else 1) * sum(above(card, out) > place for place, card in enumerate(top))
    return total


def to_pass(hand: Cards, out: Cards) -> Cards:
    def prospects(passed: tuple[str, ...]) -> tuple[int, int]:
        return losers([card for card in hand if card not in passed], [*out, *passed]), sum(map(rank, passed))

    weakest = min(combinations(sorted(hand, key=rank)[:8], 3), key=prospects)
    if prospects(weakest)[0] <= LOSERS_TO_PASS and sum(map(rank, hand)) >= 80:
        return list(weakest)
    return sorted(hand, key=lambda card: danger(card, hand))[-3:]


def danger(card: str, hand: Cards) -> int:
    guards = len(of_suit(hand, card[1]))
    if card[1] == "S":
        return 30 - (card != QUEEN) if rank(card) >= rank(QUEEN) and guards < 5 else -10
    return rank(card) - guards


def to_shoot(legal: Cards, trick: Cards, out: Cards) -> str:
    """Lose tricks early, while they are likely to have no points, and win all the later ones."""
    clean = [card for card in legal if not scores(card)] or legal
    weakest = max(clean, key=lambda card: (above(card, out), -rank(card)))
    if not trick:
        if weakest[1] != "S" and above(weakest, out) > 1 and len(of_suit(out, weakest[1])) >= 8:
            return weakest
        return min(legal, key=lambda card: (above(card, out), scores(card), -len(of_suit(legal, card[1]))))
    if not (winners := winning(legal, trick)):
        return weakest
    if not any(map(scores, trick)) and (len(trick) == 3 or "2C" in trick):
        return min(clean, key=rank)
    return winners[0] if len(trick) == 3 else winners[-1]


def to_block(legal: Cards, trick: Cards, out: Cards) -> str:
    """Win a point if it can, and otherwise keep its high cards."""
    if not trick:
        return next((card for card in of_suit(legal, "H") if not above(card, out)), to_duck(legal, trick, out))
    if any(map(scores, trick)) and (winners := winning(legal, trick)):
        return winners[-1]
    return min(legal, key=lambda card: (card == QUEEN, rank(card)))


def to_duck(legal: Cards, trick: Cards, out: Cards) -> str:
    def draws_queen(card: str) -> bool:
        return card == QUEEN or (card in ("KS", "AS") and QUEEN in out)

    if not trick:
        return min(legal, key=lambda card: (draws_queen(card), len(of_suit(out, card[1])) - 2 * above(card, out)))
    if not of_suit(legal, trick[0][1]):
        return max(legal, key=lambda card: (card == QUEEN, draws_queen(card), rank(card) + 2 * scores(card)))
    winners = winning(legal, trick)
    under = [card for card in legal if card not in winners]
    if QUEEN in under:
        return QUEEN
    if not any(map(scores, trick)) and (len(trick) == 3 or "2C" in trick):
        return max(legal, key=lambda card: (card != QUEEN, rank(card)))
    return max(under, key=rank) if under else min(winners, key=lambda card: (card == QUEEN, rank(card)))
