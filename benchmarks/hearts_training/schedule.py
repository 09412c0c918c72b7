"""How the settings of training change from the first batch to the last."""

import numpy as np

from benchmarks.hearts_training.self_play import Settings

BATCHES = 3200
WARM_UP_BATCHES = 10


def settings(batch: int, batches: int) -> Settings:
    """The settings fall slowly at first, and then faster.

    A moon is overpaid at first. Otherwise the actors would learn to duck before they had learned how to shoot.
    """
    level = float(np.interp(batch / batches, [0, 0.39, 1], [1, 0.82, 0]))
    return Settings(
        rate=0.012 * level * min(1, (batch + 1) / WARM_UP_BATCHES),
        entropy=0.12 + 0.13 * level,
        moon_bonus=max(0, 40 * level - 20),
        shooter_bonus=45,
    )
