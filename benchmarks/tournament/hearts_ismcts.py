"""OpenSpiel's `ISMCTSBot` as a player of Hearts without passing. While cards are passed it can crash."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from random import Random

import pyspiel

from benchmarks.tournament.match import EQUAL_TIME_SECONDS
from kifu_hearts.actions import HeartsAction, Play
from kifu_hearts.bots.bits import names
from kifu_hearts.bots.determinization import fitting_deals
from kifu_hearts.bots.observation import HeartsObservation, tricks_of
from service.arena.players import Strategy

SIMULATIONS = 1000
# Its returns run from 0 to 26, so the usual constant of about 1.4 would hardly explore.
EXPLORATION = 10.0

_so_far: dict[int, tuple[int, float]] = defaultdict(lambda: (0, 0.0))
"""For each trick, the simulations that this process has made at equal time, and the seconds that they took."""


def with_simulations(observation: HeartsObservation, rng: Random) -> HeartsAction:
    if len(observation.legal) == 1:
        return observation.legal[0]
    return Play(_search(_history(observation, rng), SIMULATIONS, rng.getrandbits(31))[0])


def with_equal_time(observation: HeartsObservation, rng: Random) -> HeartsAction:
    """Its own limit is on the wall clock, which a busy machine would shorten, so it is given simulations to match."""
    if len(observation.legal) == 1:
        return observation.legal[0]
    trick = len(observation.state.tricks)
    simulated, spent = _so_far[trick]
    simulations = round(EQUAL_TIME_SECONDS * simulated / spent) if spent else SIMULATIONS
    card, seconds = _search(_history(observation, rng), simulations, rng.getrandbits(31))
    _so_far[trick] = simulated + simulations, spent + seconds
    return Play(card)


WITH_SIMULATIONS = Strategy("ISMCTS", with_simulations)
WITH_EQUAL_TIME = Strategy("ISMCTS", with_equal_time)


def _history(observation: HeartsObservation, rng: Random) -> list[str]:
    """OpenSpiel's actions up to now. Any deal that fits will do: the bot deals the unseen cards again for itself."""
    plays = list(chain(*tricks_of(observation.state)))
    hands = [
        [*names(held), *(play.card for play in plays if play.seat == seat)]
        for seat, held in enumerate(fitting_deals(observation, 1, rng)[0].tolist())
    ]
    return ["No Pass", *chain(*zip(*hands, strict=True)), *(play.card for play in plays)]


def _search(history: Sequence[str], simulations: int, seed: int) -> tuple[str, float]:
    state = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}).new_initial_state()
    for name in history:
        state.apply_action(state.string_to_action(name))
    bot = pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        EXPLORATION,
        simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    started = time.process_time()
    action = bot.step(state)
    return state.action_to_string(action), time.process_time() - started
