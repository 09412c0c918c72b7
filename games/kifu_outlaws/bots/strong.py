"""Outlaws by playouts: each plan for the turn is played on by habit, in games imagined from what the seat has seen."""

import math
from random import Random

from kifu import best
from kifu_outlaws.bots import basic
from kifu_outlaws.bots.basic import OutlawsSight
from kifu_outlaws.bots.duel import Duel, Gang
from kifu_outlaws.bots.habits import Whim, habit
from kifu_outlaws.bots.plans import Plan, plans
from kifu_outlaws.bots.worlds import Worlds
from kifu_outlaws.language import Arrange, OutlawsAction
from kifu_outlaws.pieces import COLUMNS, WIDTH, Character
from kifu_outlaws.reach import RIGHT

# The work of one decision.
TRIALS = 5000
_TURNS_AHEAD = 7
# Below 1, so that it wins as soon as it can and loses as late.
_PATIENCE = 0.98
_HABIT_HEAD_START = 2.0


def choose(sight: OutlawsSight, dice: Random, trials: int = TRIALS) -> OutlawsAction:
    if sight.state.phase == "arranging":
        return _line_up(sight.seat, dice)
    if sight.state.phase == "defending":
        return basic.choose(sight, dice)
    worlds = Worlds(sight)

    def sample() -> tuple[Duel, Whim]:
        return worlds.sample(dice), Whim(tuple(dice.sample(COLUMNS, WIDTH)), dice.getrandbits(32))

    duel, whim = sample()
    legal = set(sight.legal)
    candidates = [(habit(duel, whim),), *(plan for plan in plans(duel, worlds.odds, whim) if plan[0] in legal)]
    return best(list(dict.fromkeys(candidates)), sample, _play_out, trials, [_HABIT_HEAD_START])[0]


def _line_up(seat: int, dice: Random) -> Arrange:
    """The Governor between his Sheriff and a Storekeep who can hand him the election; the Hitman out of harm's way."""
    stall: list[Character] = ["mayor", "storekeep", "governor", "sheriff"]
    groups: list[list[Character]] = [stall[:: RIGHT[seat]], ["indian"], ["dancer"], ["reporter"], ["bandit"]]
    dice.shuffle(groups)
    return Arrange(tuple(character for group in groups for character in group), ("hitman", "reverend"))


def _play_out(world: tuple[Duel, Whim], plan: Plan) -> float:
    """From -1 for a loss to 1 for a win."""
    duel, whim = world[0].copy(), world[1]
    me, foe, start = duel.mover, duel.waiter, duel.turns_left
    horizon = max(0, start - _TURNS_AHEAD)
    for action in plan:
        duel.play(action)
    while duel.winner is None and duel.turns_left > horizon:
        duel.play(habit(duel, whim))
    if duel.winner is not None:
        outcome = 1.0 if duel.winner == me.seat else -1.0
    else:
        outcome = math.tanh(_standing(me) - _standing(foe)) if duel.turns_left else 0.0
    return outcome * _PATIENCE ** (start - duel.turns_left)


def _standing(gang: Gang) -> float:
    """For a playout that stops short of the end. The first weapon of a kind counts for most."""
    return 0.6 * gang.ballots + 0.3 * math.sqrt(gang.handcuffs) + 0.2 * math.sqrt(gang.bullets)
