"""The optimizer: Adam in the eigenbasis of Shampoo's preconditioner, which is known as SOAP.

The networks' inputs are strongly correlated, and this takes the correlation out of each step.
"""

import numpy as np

from kifu_hearts.bots.features import Floats

MOMENTUM, MEMORY = 0.9, 0.99
STEPS_PER_BASIS = 40


class Matrix:
    """A matrix of weights, and the optimizer's state for it."""

    def __init__(self, rows: int, columns: int, rng: np.random.Generator, scale: float = 1.0) -> None:
        self.weights: Floats = (scale * rng.standard_normal((rows, columns)) / np.sqrt(rows)).astype(np.float32)
        self.gradient: Floats = np.zeros_like(self.weights)
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._covariances = [np.zeros((size, size), np.float32) for size in (rows, columns)]
        self._bases = [np.eye(size, dtype=np.float32) for size in (rows, columns)]
        self._steps = 0

    def ascend(self, rate: float) -> None:
        """Take a step along `gradient`, and clear it."""
        gradient, self.gradient = self.gradient, np.zeros_like(self.weights)
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - MEMORY) * (side @ side.T - covariance)
        if self._steps < 8 or not self._steps % STEPS_PER_BASIS:
            self._bases = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        self._steps += 1
        left, right = self._bases
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._square += (1 - MEMORY) * (np.square(left.T @ gradient @ right) - self._square)
        spread = np.sqrt(self._square / (1 - MEMORY**self._steps))
        step = np.clip(left.T @ self._mean @ right / (spread + 1e-4 * spread.mean() + 1e-12), -1, 1)
        self.weights += rate * (left @ step @ right.T)
