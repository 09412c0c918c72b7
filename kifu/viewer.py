"""Who is looking, and so what they may know."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from kifu.values import Fact

T = TypeVar("T")
F = TypeVar("F", bound=Fact)


class Viewer(Struct, frozen=True):
    """A seat, a spectator (no seat), or `all`: a spectator who is shown every secret of a table that is over."""

    seat: int | None = None
    sees_all: bool = False

    def sees(self, seat: int) -> bool:
        """Whether this viewer may know what `seat` knows."""
        return self.sees_all or self.seat == seat

    def own(self, by_seat: Sequence[T]) -> T | None:
        return None if self.seat is None else by_seat[self.seat]

    def audible(self, facts: Iterable[F]) -> list[F]:
        return [fact for fact in facts if fact.to is None or self.sees_all or self.seat in fact.to]


SPECTATOR = Viewer()
ALL = Viewer(sees_all=True)
