"""Hearts by rules of thumb, from the view alone."""

from random import Random

from domain.games.hearts.language import HeartsAction, Pass, Play
from workers.bots.games.hearts.bits import NAME, names
from workers.bots.games.hearts.habits import careful, moon_habit, moon_threat
from workers.bots.games.hearts.passing import passes
from workers.bots.games.hearts.spot import HeartsSight, Spot, hand_of, legal_of, spot_of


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
