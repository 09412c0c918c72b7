"""The networks in floating point, with their gradients: an actor for each kind of decision, and a critic."""

from collections.abc import Callable

import numpy as np

from benchmarks.hearts_training.optimizer import Matrix
from kifu_hearts.bots.feature_tables import ON, WIDTH
from kifu_hearts.bots.features import Choices, Floats
from kifu_hearts.state import SEATS

ACTOR_LAYERS, CRITIC_LAYERS = (64, 32), (128, 48)
# The points that one unit of the critic's output stands for.
CRITIC_UNIT = 8
_INPUT_UNIT = np.float32(ON)

# Adds to the gradients of a network's matrices, given the gradient of the output that it came with.
Backward = Callable[[Floats], None]


class _Head:
    """The layers of a network after the sums of its first."""

    def __init__(self, layers: tuple[int, int], outputs: int, rng: np.random.Generator) -> None:
        self.hidden, self.output = Matrix(*layers, rng, 1.4), Matrix(layers[1], outputs, rng, 0.1)

    def forward(self, sums: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        first = np.maximum(sums, 0, out=sums)
        second = np.maximum(first @ self.hidden.weights, 0)

        def backward(gradient: Floats) -> Floats:
            self.output.gradient += second.T @ gradient
            gradient = np.dot(gradient, self.output.weights.T)
            gradient *= second > 0
            self.hidden.gradient += first.T @ gradient
            of_sums: Floats = gradient @ self.hidden.weights.T
            of_sums *= first > 0
            return of_sums

        return second @ self.output.weights, backward


class Actor:
    """Scores candidates, as `kifu_hearts.bots.network.Network` does in integers."""

    def __init__(self, situation_rows: int, candidate_rows: int, rng: np.random.Generator) -> None:
        self.situation = Matrix(situation_rows * WIDTH, ACTOR_LAYERS[0], rng, 0.7)
        self.candidate = Matrix(candidate_rows * WIDTH, ACTOR_LAYERS[0], rng)
        self._head = _Head(ACTOR_LAYERS, 1, rng)
        self.matrices = [self.situation, self.candidate, self._head.hidden, self._head.output]

    def forward(self, choices: Choices) -> tuple[Floats, Backward]:
        sums: Floats = choices.candidates @ (self.candidate.weights / _INPUT_UNIT)
        sums += (choices.situations @ (self.situation.weights / _INPUT_UNIT)).take(choices.decisions, axis=0)
        logits, head_backward = self._head.forward(sums)

        def backward(gradient: Floats) -> None:
            gradient = head_backward(gradient[:, None])
            self.candidate.gradient += choices.candidates.T @ gradient
            self.situation.gradient += choices.situations.take(choices.decisions, axis=0).T @ gradient

        return logits[:, 0], backward


class Critic:
    """Estimates every seat's reward from all four hands. It only steadies the training, and is no part of the bot."""

    def __init__(self, rows: int, rng: np.random.Generator) -> None:
        self._first, self._head = Matrix(rows * WIDTH, CRITIC_LAYERS[0], rng), _Head(CRITIC_LAYERS, SEATS, rng)
        self.matrices = [self._first, self._head.hidden, self._head.output]

    def forward(self, features: Floats) -> tuple[Floats, Backward]:
        values, head_backward = self._head.forward(features @ (self._first.weights / _INPUT_UNIT))

        def backward(gradient: Floats) -> None:
            self._first.gradient += features.T @ head_backward(gradient)

        return CRITIC_UNIT * values, backward
