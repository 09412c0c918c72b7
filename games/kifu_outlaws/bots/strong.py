"""The strong bot of Outlaws: it compares plans for its turn by rollouts in many determinizations."""

import math
from random import Random

from kifu import best
from kifu_outlaws.actions import Arrange, OutlawsAction
from kifu_outlaws.bots import basic
from kifu_outlaws.bots.basic import OutlawsObservation
from kifu_outlaws.bots.determinization import Sampler
from kifu_outlaws.bots.plans import Plan, plans
from kifu_outlaws.bots.rollout_policy import RolloutLuck, policy_action
from kifu_outlaws.bots.simulator import SimulatedSide, Simulator
from kifu_outlaws.pieces import COLUMNS, WIDTH, Character
from kifu_outlaws.reach import RIGHT

# The work of one decision.
TRIALS = 5000
_TURNS_AHEAD = 7
# A rollout's value is multiplied by this for each turn played, so the bot prefers early wins and late losses.
_DISCOUNT = 0.98
_POLICY_HEAD_START = 2.0


def choose(observation: OutlawsObservation, rng: Random, trials: int = TRIALS) -> OutlawsAction:
    if observation.state.phase == "arranging":
        return _line_up(observation.seat, rng)
    if observation.state.phase == "defending":
        return basic.choose(observation, rng)
    worlds = Sampler(observation)

    def sample() -> tuple[Simulator, RolloutLuck]:
        return worlds.sample(rng), RolloutLuck(tuple(rng.sample(COLUMNS, WIDTH)), rng.getrandbits(32))

    sim, luck = sample()
    legal = set(observation.legal)
    candidates = [(policy_action(sim, luck),), *(plan for plan in plans(sim, worlds.odds, luck) if plan[0] in legal)]
    return best(list(dict.fromkeys(candidates)), sample, _rollout, trials, [_POLICY_HEAD_START])[0]


def _line_up(seat: int, rng: Random) -> Arrange:
    """Returns a random layout with the Hitman in the saloon, and the Governor between Sheriff and Storekeep.

    The Sheriff guards him, and the Storekeep can move the election into his column.
    """
    centre: list[Character] = ["mayor", "storekeep", "governor", "sheriff"]
    groups: list[list[Character]] = [centre[:: RIGHT[seat]], ["indian"], ["dancer"], ["reporter"], ["bandit"]]
    rng.shuffle(groups)
    return Arrange(tuple(character for group in groups for character in group), ("hitman", "reverend"))


def _rollout(determinization: tuple[Simulator, RolloutLuck], plan: Plan) -> float:
    """Plays the plan and then the rollout policy. Returns a value from -1 for a loss to 1 for a win."""
    sim, luck = determinization[0].copy(), determinization[1]
    me, opponent, start = sim.mover, sim.waiter, sim.turns_left
    horizon = max(0, start - _TURNS_AHEAD)
    for action in plan:
        sim.play(action)
    while sim.winner is None and sim.turns_left > horizon:
        sim.play(policy_action(sim, luck))
    if sim.winner is not None:
        outcome = 1.0 if sim.winner == me.seat else -1.0
    else:
        outcome = math.tanh(_score(me) - _score(opponent)) if sim.turns_left else 0.0
    return outcome * _DISCOUNT ** (start - sim.turns_left)


def _score(side: SimulatedSide) -> float:
    """Scores a seat's holdings when a rollout stops before the end. The first weapon of a kind counts most."""
    return 0.6 * side.ballots + 0.3 * math.sqrt(side.handcuffs) + 0.2 * math.sqrt(side.bullets)
