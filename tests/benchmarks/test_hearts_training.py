"""Tests of the command that trains the strong Hearts bot's networks."""

import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np

from kifu_hearts.bots.batch import Batch
from kifu_hearts.bots.network import load
from kifu_hearts.bots.rollout import finish, margins
from kifu_hearts.bots.sampling import draws, shuffled
from tests.games.hearts.favourites import favourites


def train(*arguments):
    command = [sys.executable, "-m", "benchmarks.hearts_training", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_a_few_batches_give_weights_that_beat_random_play(tmp_path):
    assert train(tmp_path / "new.npz", "--batches", "16").returncode == 0
    networks, rng = load(tmp_path / "new.npz"), Random(0)

    def policy(choices, cells):
        trained = (cells % 4 == 0)[choices.decisions]
        scores = np.where(trained, networks[choices.kind].scores(choices), draws(rng, len(trained)))
        return favourites(choices, np.maximum.reduceat(scores, choices.starts)[choices.decisions] - scores)

    hands = shuffled(1 << np.arange(52), 400, rng).reshape(400, 4, 13).sum(axis=2)
    assert margins(finish(Batch.opening(hands, np.zeros_like(hands)), policy))[:, 0].mean() / 3 > 3


def test_a_missing_folder_is_refused_before_the_training(tmp_path):
    refused = train(tmp_path / "absent" / "new.npz")
    assert refused.returncode == 2
    assert "There is no folder" in refused.stderr
