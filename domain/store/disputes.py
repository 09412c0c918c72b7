"""Loads and saves tables' disputes, in the same log as the tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import cast

from eventsourcing.persistence import EventStore, IntegrityError

from domain.disputes import DISPUTES_PREFIX, AnyDisputeEvent, TableDisputes, evolve
from domain.refusals import Busy
from domain.scheduling import offload
from domain.store.application import TRIES
from domain.store.events import UNREADABLE
from domain.store.unreadable import DamagedTable


class DisputeRepository:
    def __init__(self, events: EventStore[str]) -> None:
        self._events = events

    def get(self, table_id: str) -> TableDisputes:
        try:
            events = cast("Sequence[AnyDisputeEvent]", offload(lambda: self._events.get(DISPUTES_PREFIX + table_id)))
            return reduce(evolve, events, TableDisputes(table_id))
        except UNREADABLE:
            raise DamagedTable(f"The disputes of table {table_id} cannot be read. Run `kifu admin audit`.") from None

    def change(
        self,
        table_id: str,
        act: Callable[[TableDisputes], Sequence[AnyDisputeEvent]],
        before_saving: Callable[[], object],
    ) -> TableDisputes:
        """Loads, acts and saves, again if it loses a race. `before_saving` is called once, if `act` does not refuse."""
        for attempt in range(TRIES):
            state = self.get(table_id)
            events = act(state)
            if attempt == 0:
                before_saving()
            with suppress(IntegrityError):
                self._events.put(events)
                return reduce(evolve, events, state)
        raise Busy("This table's disputes are changing too fast. Send the request again.")
