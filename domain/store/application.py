"""The application: each method loads a table, lets the rules act on it, and saves what they added."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Lock

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, IntegrityError, Mapper
from eventsourcing.utils import Environment, EnvType

from domain.refusals import Busy, Conflict, Refusal
from domain.store.events import EventMapper, TableEvent, events_of
from domain.store.group_commit import GroupCommit
from domain.store.repository import TableRepository
from domain.table import play, seating
from domain.table.aggregate import Table
from domain.table.clocks import Outage, Uptime
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, AnyMoved, Moved, facts_of
from domain.table.seating import Terms
from kifu import Action, Fact

Choose = Callable[[Table, int, Callable[[], Sequence[Fact]]], Action]
"""A legal action for a seat, given the table and a way to read its facts."""
Listener = Callable[[Table, Sequence[AnyEntry]], None]
"""Told of each write once it is on disk."""

_TRIES = 20
_LOCKS = 256


class Tables(Application[str]):
    def __init__(
        self,
        recorder: ApplicationRecorder,
        now: Callable[[], int],
        uptime: Callable[[], Uptime],
        new_seed: Callable[[], bytes],
    ) -> None:
        self._new_seed = new_seed
        self._given_recorder = recorder
        super().__init__()
        self.now = now
        self.table_repository = TableRepository(self.events)
        self.listeners: list[Listener] = []
        self._uptime = uptime
        self._commits = GroupCommit(self._store)
        self._locks = [Lock() for _ in range(_LOCKS)]

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Left alone, the library takes settings such as CIPHER_KEY from the process's environment.
        return Environment(name, {})

    def construct_recorder(self) -> ApplicationRecorder:
        return self._given_recorder

    def construct_mapper(self) -> Mapper[str]:
        return EventMapper(self.construct_transcoder())

    def get(self, table_id: str, n: int | None = None) -> Table:
        return self.table_repository.get(table_id, n)

    def facts(self, table: Table, unsaved: Sequence[AnyEntry] = ()) -> Sequence[Fact]:
        """Every fact up to this version of the table, whose last entries may be yet to be stored."""
        return (*self.table_repository.facts(table.id, until=table.n - len(unsaved)), *facts_of(unsaved))

    def open(self, table_id: str, creator: str, terms: Terms, key: str, *, sit: bool) -> Table:
        """Opens a table, or gives the one that already has this id."""
        draft = seating.open_table(table_id, creator, terms, self._new_seed(), key, self.now())
        if sit:
            seating.join(draft, creator)
        try:
            return self._save(draft)
        except IntegrityError:
            return self.get(table_id)

    def join(self, table_id: str, player: str, seat: int | None = None, seed: str = "") -> Table:
        return self._change(table_id, lambda draft: seating.join(draft, player, seat, seed))

    def leave(self, table_id: str, player: str) -> Table:
        return self._change(table_id, lambda draft: seating.leave(draft, player))

    def cancel(self, table_id: str, player: str) -> Table:
        return self._change(table_id, lambda draft: seating.cancel(draft, player))

    def expire(self, table_id: str) -> Table:
        return self._change(table_id, seating.expire)

    def resign(self, table_id: str, player: str) -> Table:
        return self._change(table_id, lambda draft: play.resign(draft, play.seat_of(draft.table, player)))

    def move(self, table_id: str, player: str, decision: int, typed: object) -> tuple[Table, AnyMoved]:
        """The table and the move's entry: a new one, or the first if the player has sent this move before."""
        answers: list[AnyMoved] = []

        def once(draft: Draft) -> None:
            seat = play.seat_of(draft.table, player)
            action = draft.table.game.read_action(typed)
            if earlier := self._answer_to(draft, seat, decision):
                answers.append(_repeated(earlier, action))
            else:
                play.move(draft, seat, decision, action)
                answers.append(next(entry for entry in draft.entries if isinstance(entry, Moved)))

        return self._change(table_id, once), answers[-1]

    def move_for_bot(self, table_id: str, seat: int, decision: int, action: Action) -> Table:
        return self._change(table_id, lambda draft: play.move_for_bot(draft, seat, decision, action))

    def time_out(self, table_id: str, seat: int, decision: int, choose: Choose) -> Table:
        # Read before the outages are, so that every outage up to this moment is given back first.
        until = self._uptime().proven_until(self.now())

        def enforce(draft: Draft) -> None:
            def stand_in(absent: int) -> Action:
                return choose(draft.table, absent, lambda: self.facts(draft.table, draft.entries))

            play.time_out(draft, seat, decision, until, stand_in)

        return self._change(table_id, enforce, extend_anyway=True)

    def extend(self, table_id: str) -> Table:
        return self._change(table_id, lambda draft: None, extend_anyway=True)

    def resume(self, table_id: str, suspended_since: int) -> Table:
        """Gives back the time for which a table could not be loaded. Raises `UnreadableTable` if it still cannot."""
        self.table_repository.evict(table_id)
        suspension = Outage(suspended_since, self.now())
        return self._change(table_id, lambda draft: None, extend_anyway=True, suspension=suspension)

    def mark_restored(self, table_id: str) -> Table:
        return self._change(table_id, play.mark_restored)

    def _change(
        self,
        table_id: str,
        act: Callable[[Draft], None],
        *,
        extend_anyway: bool = False,
        suspension: Outage | None = None,
    ) -> Table:
        # The lock only spares this process's threads a wasted try. The log's unique entry numbers decide a race.
        with self._locks[hash(table_id) % _LOCKS]:
            # A write that succeeds proves that the kept table was the latest. Nothing else is taken on its word.
            if kept := self.table_repository.kept(table_id):
                with suppress(Refusal, IntegrityError):
                    if draft := self._drafted(kept, act, extend_anyway, suspension):
                        return self._save(draft)
            for _ in range(_TRIES):
                table = self.get(table_id)
                with suppress(IntegrityError):
                    draft = self._drafted(table, act, extend_anyway, suspension)
                    return self._save(draft) if draft else table
        raise Busy("This table is changing too fast. Send the request again.")

    def _drafted(
        self, table: Table, act: Callable[[Draft], None], extend_anyway: bool, suspension: Outage | None
    ) -> Draft | None:
        """None if there is nothing to store."""
        draft = Draft(table, self.now())
        play.give_back_outages(draft, self._uptime(), suspension)
        needless = 0 if extend_anyway else len(draft.entries)
        act(draft)
        return draft if len(draft.entries) > needless else None

    def _save(self, draft: Draft) -> Table:
        table = draft.table
        self._commits.write(events_of(draft))
        self.table_repository.keep(table)
        for listener in self.listeners:
            listener(table, draft.entries)
        return table

    def _store(self, events: Sequence[TableEvent]) -> None:
        self.events.put(events, parents={event.originator_id: event.parent for event in events if event.parent})

    def _answer_to(self, draft: Draft, seat: int, decision: int) -> AnyMoved | None:
        """The entry that closed a decision: the seat's first move after it opened."""
        open_ = draft.table.decision_of(seat)
        if open_ and open_.id <= decision:
            return None
        later = self.table_repository.entries_lazily(draft.table, after=decision)
        first = next((entry for entry in later if isinstance(entry, Moved) and entry.seat == seat), None)
        return first if first and first.decision == decision else None


def _repeated(earlier: AnyMoved, action: Action) -> AnyMoved:
    if earlier.by == "player" and earlier.action == action:
        return earlier
    how = "You already answered it with another action" if earlier.by == "player" else "A bot answered it for you"
    detail = f"Decision {earlier.decision} is closed. {how}, in entry {earlier.n}."
    raise Conflict("decision_closed", detail, n=earlier.n, by=earlier.by)
