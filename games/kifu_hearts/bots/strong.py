"""The strong bot of Hearts."""

from random import Random

from kifu_hearts.actions import HeartsAction, Pass, Play
from kifu_hearts.bots.bits import NAME, names
from kifu_hearts.bots.observation import HeartsObservation

# The work of one decision, as the number of rollouts for a pass. A card gets as many more as cost the same.
TRIALS = 1050


def choose(observation: HeartsObservation, rng: Random, trials: int = TRIALS) -> HeartsAction:
    # The search takes 27 MB with NumPy. A server imports this module too, but searches only in other processes.
    from kifu_hearts.bots.search import best_card, best_pass

    if len(observation.legal) == 1:
        return observation.legal[0]
    if observation.state.phase == "passing":
        return Pass(names(best_pass(observation, rng, trials)))
    return Play(NAME[best_card(observation, rng, trials)])
