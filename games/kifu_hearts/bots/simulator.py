"""A fast simulator: the rest of a hand, with every seat following its habits."""

from collections.abc import Sequence

from kifu_hearts.bots.bits import HEARTS, OPENER, PENALTIES, SUIT_OF, points
from kifu_hearts.bots.habits import careful, moon_habit, moon_threat, shooting
from kifu_hearts.bots.spot import Spot
from kifu_hearts.cards import ALL_POINTS
from kifu_hearts.state import SEATS


def play_out(deal: Sequence[int], spot: Spot, card: int, *, shoot: bool = False) -> list[int]:
    """What each seat loses after `card` is played. With `shoot`, its seat goes for the moon while that is possible."""
    seat, unplayed, trick, top, winner, shown_out, taken_before = spot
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
            legal = hand & led or (trick & OPENER and hand & ~PENALTIES) or hand
        else:
            if trick & PENALTIES:
                taken[winner] += points(trick)
                shooter, threat = shooter if shooter == winner else None, moon_threat(taken)
            if not unplayed & PENALTIES:
                return [ALL_POINTS - some for some in taken] if ALL_POINTS in taken else taken
            seat, trick, to_come = winner, 0, SEATS
            hand = hands[seat]
            legal = (unplayed & HEARTS == HEARTS and hand & ~HEARTS) or hand

        if legal & legal - 1:
            habit = careful if threat is None else moon_habit(threat, taken, seat, trick, winner)
            card = (shooting if seat == shooter else habit)(legal, unplayed ^ hand, trick, top, shown_out)
        else:
            card = legal
