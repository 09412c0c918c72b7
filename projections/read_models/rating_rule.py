"""Computes how one rated result changes its players' ratings. `docs/ratings.md` states the rule for players."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

VERSION = 2
"""Raise it with any change to this module or to `Table.rated`, so that an upgrade rates every game again."""

FIRST_RATING = 1000
POINTS_A_MU = 40
OPPONENTS_NEEDED = 3

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + POINTS_A_MU * (self.mu - 3 * self.sigma))


class RatedResult(NamedTuple):
    """A rated game. The first three fields have one item for each seat. `ended_early` is `Table.ended_early`."""

    players: Sequence[str]
    ranks: Sequence[int]
    departed: Sequence[bool]
    ended_early: bool

    def is_win(self, seat: int) -> bool:
        return self.ranks[seat] == 1 and not self.ended_early

    def skills_after(self, before: Sequence[Skill]) -> list[Skill]:
        """Returns each seat's new skill. A seat that left, and every seat of a game that ended early, can only lose."""
        if self.ended_early:
            return [self._after_losses(before, seat) for seat in range(len(before))]
        rated = _rate(before, self.ranks)
        return [self._after_losses(before, seat) if left else rated[seat] for seat, left in enumerate(self.departed)]

    def opponents_after(self, before: Sequence[str], seat: int) -> list[str]:
        """Returns the first `OPPONENTS_NEEDED` different people whom a seat's player has played."""
        met = [] if self.ended_early else [player for player in self.players if player != self.players[seat]]
        return list(dict.fromkeys([*before, *met]))[:OPPONENTS_NEEDED]

    def _after_losses(self, before: Sequence[Skill], seat: int) -> Skill:
        """Rates a seat against only those ranked above it. Sigma is unchanged, as a fall in it raises the rating."""
        above = [skill for skill, rank in zip(before, self.ranks, strict=True) if rank < self.ranks[seat]]
        if not above:
            return before[seat]
        return Skill(_rate([*above, before[seat]], [1] * len(above) + [2])[-1].mu, before[seat].sigma)


def _rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], list(ranks))
    return [Skill(rated.mu, rated.sigma) for (rated,) in teams]
