"""OpenSpiel's `ISMCTSBot` as a player of Hearts without passing. It can crash an interpreter, so it gets its own."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from multiprocessing import get_context
from random import Random

import pyspiel

from benchmarks.tournament.players import CLOCK, EQUAL_TIME_SECONDS, Player
from kifu_hearts.actions import HeartsAction, Play
from kifu_hearts.bots.bits import names
from kifu_hearts.bots.determinization import Sampler
from kifu_hearts.bots.observation import HeartsObservation, tricks_of

SIMULATIONS = 1000
# Its returns run from 0 to 26, so the usual constant of about 1.4 would hardly explore.
EXPLORATION = 10.0


def with_simulations() -> Player:
    return _player(lambda simulated, seconds: SIMULATIONS)


def with_equal_time() -> Player:
    """Its own limit is on the wall clock, which a busy machine would shorten, so it is given simulations to match."""
    return _player(
        lambda simulated, seconds: round(EQUAL_TIME_SECONDS * simulated / seconds) if seconds else SIMULATIONS
    )


def _player(allowance: Callable[[int, float], int]) -> Player:
    """`allowance` gives a decision's simulations, from those made so far at the same trick and the time they took."""
    process = ProcessPoolExecutor(1, get_context("spawn"))
    so_far: dict[int, tuple[int, float]] = defaultdict(lambda: (0, 0.0))

    def move(observation: HeartsObservation, rng: Random) -> tuple[HeartsAction, float]:
        if len(observation.legal) == 1:
            return observation.legal[0], 0.0
        trick = len(observation.state.tricks)
        simulated, spent = so_far[trick]
        simulations = allowance(simulated, spent)
        card, seconds = process.submit(_search, _history(observation, rng), simulations, rng.getrandbits(31)).result()
        so_far[trick] = simulated + simulations, spent + seconds
        return Play(card), seconds

    return Player("ISMCTS", move)


def _history(observation: HeartsObservation, rng: Random) -> list[str]:
    """OpenSpiel's actions up to now. Any deal that fits will do: the bot deals the unseen cards again for itself."""
    plays = list(chain(*tricks_of(observation.state)))
    hands = [
        [*names(held), *(play.card for play in plays if play.seat == seat)]
        for seat, held in enumerate(Sampler(observation).sample(rng))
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
    started = CLOCK()
    action = bot.step(state)
    return state.action_to_string(action), CLOCK() - started
