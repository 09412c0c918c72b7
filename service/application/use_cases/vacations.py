"""Taking time off at all of one's tables, and coming back."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from domain.canonical import DAY, stamp
from domain.refusals import Malformed
from projections.read_models.listings import Listings
from projections.views.table import Time
from service.application import limits
from service.application.accounts.callers import Bearer
from service.application.limits import Limits
from service.application.vacations import Vacations

FURTHEST_DAYS = 365


class StoppedClock(Struct, frozen=True):
    """`away_until` is null if your clock runs at this table, as it does where you have no days left."""

    id: str
    game: str
    away_until: Time | None


class VacationView(Struct, frozen=True):
    """`until` is null unless you are away. `tables` are the games that you are playing."""

    until: Time | None
    tables: list[StoppedClock]


@dataclass(frozen=True)
class VacationService:
    vacations: Vacations
    listings: Listings
    limits: Limits
    now: Callable[[], int]

    def get(self, caller: Bearer) -> VacationView:
        now = self.now()

        def if_ahead(moment: int) -> str | None:
            return stamp(moment) if moment > now else None

        clocks = [StoppedClock(table, game, if_ahead(away)) for table, game, away in self.listings.away(caller.player)]
        return VacationView(if_ahead(self.vacations.until(caller.player)), clocks)

    def start(self, caller: Bearer, until: int) -> VacationView:
        if not 0 < until - self.now() <= FURTHEST_DAYS * DAY:
            raise Malformed({"until": [f"Must be in the future, and within {FURTHEST_DAYS} days."]})
        self.limits.spend(limits.VACATIONS, caller.player)
        self.vacations.set(caller.player, until)
        return self.get(caller)

    def end(self, caller: Bearer) -> VacationView:
        self.vacations.set(caller.player, 0)
        return self.get(caller)
