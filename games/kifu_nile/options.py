"""The options of Nile."""

from typing import Annotated, Self

from msgspec import Meta

from kifu import Options

Reshuffles = Annotated[
    int, Meta(ge=0, le=6, description="How often the discards become a new deck. By default, the number of seats.")
]


class NileOptions(Options, frozen=True):
    reshuffles: Reshuffles | None = None

    def settled(self, seats: int) -> Self:
        return type(self)(self.reshuffles_for(seats))

    def reshuffles_for(self, seats: int) -> int:
        return seats if self.reshuffles is None else self.reshuffles
