"""Rounds trained actors to the integer weights that the bot loads."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from benchmarks.hearts_training.networks import Actor
from kifu_hearts.bots.feature_tables import ON
from kifu_hearts.bots.features import Kind
from kifu_hearts.bots.network import SCORE_UNIT, WEIGHT_SCALE, Network

# The first layer scales the activations up to `SCORE_UNIT` for each unit, and the others keep that scale.
_SCALES = (SCORE_UNIT / ON, SCORE_UNIT / ON, 1, 1)


def save(actors: Mapping[Kind, Actor], path: Path) -> None:
    layers = {
        f"{kind}_{layer}": np.rint(matrix.weights * scale * WEIGHT_SCALE).astype("<i2")
        for kind, actor in actors.items()
        for layer, matrix, scale in zip(Network._fields, actor.matrices, _SCALES, strict=True)
    }
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **layers)
