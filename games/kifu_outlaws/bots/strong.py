"""The strong bot of Outlaws: it compares plans for its turn by rollouts in many determinizations."""

import math
from itertools import accumulate
from operator import mul

from kifu import Generator, best
from kifu_outlaws.actions import Arrange, OutlawsAction
from kifu_outlaws.bots import basic
from kifu_outlaws.bots.basic import OutlawsObservation
from kifu_outlaws.bots.determinization import Sampler
from kifu_outlaws.bots.plans import Plan, plans
from kifu_outlaws.bots.rollout_policy import RolloutLuck, policy_action
from kifu_outlaws.bots.simulator import SimulatedSide, Simulator
from kifu_outlaws.pieces import COLUMNS, WIDTH, Character
from kifu_outlaws.reach import RIGHT

# The work of one decision, in rollouts of typical cost. A decision gets more if they are cheaper, and fewer if not.
TRIALS = 4200
_TURNS_AHEAD = 7
# A rollout's value is discounted by the number of turns played, so the bot prefers early wins and late losses.
_DISCOUNTS = [*accumulate([0.98] * _TURNS_AHEAD, mul, initial=1.0)]
_POLICY_HEAD_START = 2.0

# Costs are estimated from counts, since a bot reads no clock. The unit is one simulated action.
_TYPICAL_COST = 13.0  # of a rollout, with its share of the sampling
_COPY_COST = 0.5
_SAMPLE_COST = 5.0  # apart from the search for a street
_STEP_COST = 0.65  # of a step in that search
_PILOT_DIVISOR = 24  # the pilot search gets the trials divided by this

Determinization = tuple[Simulator, RolloutLuck]


class _Search:
    """Samples and rollouts for one decision, with a running estimate of their cost."""

    def __init__(self, sampler: Sampler, rng: Generator) -> None:
        self._sampler, self._rng = sampler, rng
        self.rollouts = self._samples = self._actions = 0

    @property
    def cost(self) -> float:
        sampling = _SAMPLE_COST * self._samples + _STEP_COST * self._sampler.steps
        return sampling + _COPY_COST * self.rollouts + self._actions

    def sample(self) -> Determinization:
        self._samples += 1
        rng = self._rng
        return self._sampler.sample(rng), RolloutLuck(tuple(rng.sample(COLUMNS, WIDTH)), rng.getrandbits(32))

    def value(self, determinization: Determinization, plan: Plan) -> float:
        """Plays the plan and then the rollout policy in a copy of the determinization, and evaluates it."""
        sim, luck = determinization[0].copy(), determinization[1]
        me, opponent, start = sim.mover, sim.opponent, sim.turns_left
        horizon, actions = max(0, start - _TURNS_AHEAD), len(plan)
        for action in plan:
            sim.play(action)
        while sim.winner is None and sim.turns_left > horizon:
            sim.play(policy_action(sim, luck))
            actions += 1
        self.rollouts += 1
        self._actions += actions
        return _evaluate(sim, me, opponent) * _DISCOUNTS[start - sim.turns_left]


def choose(observation: OutlawsObservation, rng: Generator, trials: int = TRIALS) -> OutlawsAction:
    """Runs a small pilot search to learn what a rollout costs here, and then a search sized to the work allowed."""
    if observation.state.phase == "arranging":
        return _line_up(observation.seat, rng)
    if observation.state.phase == "defending":
        return basic.choose(observation, rng)
    sampler = Sampler(observation)
    search = _Search(sampler, rng)
    sim, luck = search.sample()
    legal = set(observation.legal)
    others = (plan for plan in plans(sim, sampler.odds, luck) if plan[0] in legal)
    candidates = list(dict.fromkeys([(policy_action(sim, luck),), *others]))
    best(candidates, search.sample, search.value, trials // _PILOT_DIVISOR, [_POLICY_HEAD_START])
    if search.rollouts:
        trials = int(trials * _TYPICAL_COST * search.rollouts / search.cost) - search.rollouts
    return best(candidates, search.sample, search.value, trials, [_POLICY_HEAD_START])[0]


def _line_up(seat: int, rng: Generator) -> Arrange:
    """Returns a random layout with the Hitman in the saloon, and the Governor between Sheriff and Storekeep.

    The Sheriff guards him, and the Storekeep can move the election into his column.
    """
    centre: list[Character] = ["mayor", "storekeep", "governor", "sheriff"]
    groups: list[list[Character]] = [centre[:: RIGHT[seat]], ["indian"], ["dancer"], ["reporter"], ["bandit"]]
    rng.shuffle(groups)
    return Arrange(tuple(character for group in groups for character in group), ("hitman", "reverend"))


def _evaluate(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide) -> float:
    """Returns the value to `me` of a simulated game, from -1 for a loss to 1 for a win."""
    if sim.winner is not None:
        return 1.0 if sim.winner == me.seat else -1.0
    return _squash(_score(me) - _score(opponent)) if sim.turns_left else 0.0


def _squash(x: float) -> float:
    """Approximates `tanh` within 0.025 by a ratio of polynomials, which gives the same float on every platform."""
    return max(-1.0, min(1.0, x * (27 + x * x) / (27 + 9 * x * x)))


def _score(side: SimulatedSide) -> float:
    """Scores a seat's holdings when a rollout stops before the end. The first weapon of a kind counts most."""
    return 0.6 * side.ballots + 0.3 * math.sqrt(side.handcuffs) + 0.2 * math.sqrt(side.bullets)
