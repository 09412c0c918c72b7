"""Hearts by rules of thumb, from the view alone."""

from random import Random

from kifu_hearts.bots.bits import NAME, names
from kifu_hearts.bots.habits import careful, moon_habit, moon_threat
from kifu_hearts.bots.passing import passes
from kifu_hearts.bots.spot import HeartsSight, Spot, hand_of, legal_of, spot_of
from kifu_hearts.language import HeartsAction, Pass, Play


def choose(sight: HeartsSight, dice: Random) -> HeartsAction:
    if sight.state.phase == "passing":
        _, gift = passes(hand_of(sight))[0]
        return Pass(names(gift))
    return Play(NAME[usual_card(spot_of(sight), hand_of(sight), legal_of(sight))])


def usual_card(spot: Spot, hand: int, legal: int) -> int:
    if legal.bit_count() == 1:
        return legal
    threat = moon_threat(spot.taken)
    habit = careful if threat is None else moon_habit(threat, spot.taken, spot.seat, spot.trick, spot.winner)
    return habit(legal, spot.unplayed ^ hand, spot.trick, spot.top, spot.shown_out)
