"""A fast simulator of the rest of a hand, on sets of cards as integers."""

from collections.abc import Sequence

from kifu_hearts.bots.bits import HEARTS, OPENING_LEAD, PENALTIES, SUIT_OF, points
from kifu_hearts.bots.observation import PublicState
from kifu_hearts.bots.policies import discard, follow, lead, moon_policy, moon_threat, shoot_moon
from kifu_hearts.cards import ALL_POINTS
from kifu_hearts.state import SEATS


def rollout(deal: Sequence[int], public: PublicState, card: int, *, shoot: bool = False) -> list[int]:
    """Play `card`, finish the hand by the rollout policies, and return the points that each seat loses.

    With `shoot`, the seat that plays `card` tries for the moon until another seat takes a point.
    """
    seat, unplayed, trick, top, winner, shown_out, taken_before = public
    hands, taken = list(deal), list(taken_before)
    led, to_come = SUIT_OF.get(top, 0), SEATS - trick.bit_count()
    shooter, threat = seat if shoot else None, moon_threat(taken)
    while True:
        hands[seat] ^= card
        unplayed ^= card
        if not trick:
            led, top, winner = SUIT_OF[card], card, seat
        elif not card & led:
            shown_out |= led
        elif card > top:
            top, winner = card, seat
        trick |= card
        to_come -= 1

        if to_come:
            seat = (seat + 1) % SEATS
            hand = hands[seat]
            legal = hand & led or (trick & OPENING_LEAD and hand & ~PENALTIES) or hand
        else:
            if trick & PENALTIES:
                taken[winner] += points(trick)
                shooter, threat = shooter if shooter == winner else None, moon_threat(taken)
            if not unplayed & PENALTIES:
                return [ALL_POINTS - some for some in taken] if ALL_POINTS in taken else taken
            seat, trick, to_come = winner, 0, SEATS
            hand = hands[seat]
            legal = (unplayed & HEARTS == HEARTS and hand & ~HEARTS) or hand

        if not legal & legal - 1:
            card = legal
        elif seat == shooter:
            card = shoot_moon(legal, unplayed ^ hand, trick, top, shown_out)
        elif threat is not None:
            card = moon_policy(threat, taken, seat, trick, winner)(legal, unplayed ^ hand, trick, top, shown_out)
        # The rest is `avoid_points`, inlined because most of a search's time is spent here.
        elif not trick:
            card = lead(legal, unplayed ^ hand, shown_out)
        elif legal & led:
            card = follow(legal, unplayed ^ hand, trick, top, shown_out)
        else:
            card = discard(legal, unplayed ^ hand)
