"""The application: each command loads an aggregate, lets its rules act on it, and saves what they added."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, IntegrityError, Mapper
from eventsourcing.utils import Environment, EnvType

from domain.audit.actions import decode_fast
from domain.bots import Facts
from domain.canonical import jcs
from domain.refusals import Busy, Conflict, Refusal
from domain.scheduling import KeyedLocks
from domain.store.events import EventMapper
from domain.store.group_commit import GroupCommitRecorder
from domain.store.repository import TableRepository
from domain.table import plans, play, seating, vacation
from domain.table.aggregate import Table
from domain.table.clocks import Outage, Uptime
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, AnyMoved, AnyPlan, Assignment, Moved, facts_of
from domain.table.plans import PlanStore
from domain.table.play import BotMove
from domain.table.seating import Terms
from domain.table.signing import SentSignature, bad_signature
from kifu import Action, Fact

Choose = Callable[[Table, int, Facts], BotMove]
"""Gives a legal move for a seat, from the table and a way to read its facts."""
Listener = Callable[[Table, Sequence[AnyEntry]], None]
"""Is called after each write, once that is on disk."""

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 20

_ANSWERED_BY = {"player": "You already answered it with another action", "plan": "Your plan answered it"}


def _command(run: Callable[Concatenate["Tables", str, P], T]) -> Callable[Concatenate["Tables", str, P], T]:
    """Runs a command on the cached table, and again whenever that turns out not to have been the latest.

    A write that is stored proves that it was the latest, so a move needs no read. A refusal proves nothing.
    """

    @wraps(run)
    def retried(tables: "Tables", table_id: str, /, *args: P.args, **kwargs: P.kwargs) -> T:
        repository = tables.table_repository
        # The lock only spares this process a wasted try. The log decides a race with another.
        tables.locks.acquire(table_id)
        try:
            for _ in range(TRIES):
                tried = repository.cached_or_get(table_id)
                try:
                    return run(tables, table_id, *args, **kwargs)
                except IntegrityError:
                    repository.get(table_id)
                except Refusal:
                    if repository.get(table_id).hash == tried.hash:
                        raise
        finally:
            tables.locks.release(table_id)
        raise Busy("This table is changing too fast. Send the request again.")

    return retried


class Tables(Application[str]):
    def __init__(
        self,
        recorder: ApplicationRecorder,
        now: Callable[[], int],
        uptime: Callable[[], Uptime],
        new_seed: Callable[[], bytes],
        plan_store: PlanStore,
    ) -> None:
        self._group_commit = GroupCommitRecorder(recorder)
        super().__init__()
        self.now = now
        self.table_repository = TableRepository(self.events)
        self.listeners: list[Listener] = []
        self.locks = KeyedLocks()
        self._uptime = uptime
        self._new_seed = new_seed
        self._plans = plan_store

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # By default the library takes settings such as CIPHER_KEY from the process's environment.
        return Environment(name, {})

    def construct_recorder(self) -> ApplicationRecorder:
        return self._group_commit

    def construct_mapper(self) -> Mapper[str]:
        return EventMapper(self.construct_transcoder())

    def get(self, table_id: str, n: int | None = None) -> Table:
        return self.table_repository.get(table_id, n)

    def open(
        self, table_id: str, creator: str, terms: Terms, key: str, *, sit: bool, tournament: str | None = None
    ) -> Table:
        """Opens a table, or gives the one that already has this id."""
        draft = seating.open_table(table_id, creator, terms, self._new_seed(), key, self.now(), tournament)
        if sit:
            seating.join(draft, creator)
        try:
            return self._save(draft)
        except IntegrityError:
            return self.get(table_id)

    @_command
    def join(
        self,
        table_id: str,
        player: str,
        seat: int | None = None,
        seed: str = "",
        signed: object = None,
        check: Callable[[Table], None] = lambda table: None,
    ) -> Table:
        """`check` may raise a `Refusal`. The join is stored only on the very table that it was given."""
        draft = self._load(table_id)
        check(draft.table)
        seating.join(draft, player, seat, seed, self._signature(table_id, signed))
        return self._save(draft)

    @_command
    def leave(self, table_id: str, player: str) -> Table:
        draft = self._load(table_id)
        seating.leave(draft, player)
        return self._save(draft)

    @_command
    def assign(self, table_id: str, seat: int, assignment: Assignment) -> Table:
        draft = self._load(table_id)
        seating.assign(draft, seat, assignment)
        return self._save(draft)

    @_command
    def remove(self, table_id: str, player: str) -> Table:
        draft = self._load(table_id)
        seating.remove(draft, player)
        return self._save(draft)

    @_command
    def cancel(self, table_id: str, player: str) -> Table:
        draft = self._load(table_id)
        seating.cancel(draft, player)
        return self._save(draft)

    @_command
    def expire(self, table_id: str) -> Table:
        draft = self._load(table_id)
        seating.expire(draft)
        return self._save(draft)

    @_command
    def resign(self, table_id: str, player: str, signed: object = None) -> Table:
        draft = self._load(table_id)
        play.resign(draft, play.seat_of(draft.table, player), self._signature(table_id, signed))
        return self._save(draft)

    @_command
    def move(
        self, table_id: str, player: str, decision: int, typed: object, signed: object = None
    ) -> tuple[Table, AnyMoved]:
        """Gives the table and the move's entry: a new one, or the first if the player has sent this move before."""
        draft = self._load(table_id)
        seat, game = play.seat_of(draft.table, player), draft.table.game
        # A signed action is in stored form, and reading that the fast way pays for much of checking the signature.
        action = (None if signed is None else decode_fast(game, jcs(typed))) or game.read_action(typed)
        moved = self._repeated(draft.table, seat, decision, action)
        if moved is None:
            if signed is not None and jcs(typed) != jcs(action):
                raise bad_signature(f"A signed action must be in its stored form, which is {jcs(action).decode()}.")
            moved = play.move(draft, seat, decision, action, self._signature(table_id, signed))
        return self._save(draft), moved

    @_command
    def set_plan(
        self,
        table_id: str,
        player: str,
        typed: Sequence[Sequence[object]],
        forced: bool = False,
        seen: int | None = None,
        signed: object = None,
    ) -> Table:
        """Stores a plan, and plays it at once if the seat has a decision open."""
        # A plan is stored outside the log, so no failed write would show that the cached table was stale.
        table = self.get(table_id)
        seat, steps = play.seat_of(table, player), plans.read_steps(table.game, typed)
        if signed is not None and jcs(typed) != jcs(steps):
            raise bad_signature(f"Signed steps must be in their stored form, which is {jcs(steps).decode()}.")
        draft, current = self._load(table_id), self._plans.read(table).get(seat)
        plan = plans.new_plan(draft, seat, steps, forced, seen, self._signature(table_id, signed), current)
        if plan != current:
            self._plans.put(table, seat, plan)
        return self._save(draft)

    @_command
    def withdraw_plan(self, table_id: str, player: str) -> Table:
        table = self.get(table_id)
        self._plans.put(table, play.seat_of(table, player), None)
        return table

    @_command
    def follow_plans(self, table_id: str) -> Mapping[int, AnyPlan]:
        """Plays the table's plans, also those that another process has only just set, and returns them.

        It reads the table first, so that it need not prove a result of no moves against a table that keeps changing.
        """
        stored = self._plans.read(self.get(table_id))
        plans.follow(draft := self._load(table_id), stored)
        if draft.entries:
            self._save(draft)
        return stored

    @_command
    def set_vacation(self, table_id: str, player: str, until: int) -> Table:
        draft = self._load(table_id)
        vacation.set_vacation(draft, player, until)
        return self._save(draft)

    @_command
    def move_for_bot(self, table_id: str, seat: int, decision: int, action: Action, maker: str | None = None) -> Table:
        draft = self._load(table_id)
        play.move_for_bot(draft, seat, decision, action, maker)
        return self._save(draft)

    @_command
    def time_out(self, table_id: str, seat: int, decision: int, choose: Choose) -> Table:
        """Enforces a decision's deadline, or at a tournament's waiting table the time to sit down."""

        def stand_in(absent: int) -> BotMove:
            return choose(draft.table, absent, partial(self._facts_at_decision, draft, absent))

        # Read before the table is loaded, so that every outage up to this moment is given back first.
        until = self._uptime().proven_until(self.now())
        draft = self._load(table_id)
        self._follow_plans(draft)
        seating.walk_over_absent(draft, until)
        play.time_out(draft, seat, decision, until, stand_in)
        return self._save(draft)

    @_command
    def extend(self, table_id: str, suspension: Outage | None = None) -> Table:
        """Gives back the time of each outage that the table is owed."""
        return self._save(self._load(table_id, suspension))

    @_command
    def mark_restored(self, table_id: str) -> Table:
        draft = self._load(table_id)
        play.mark_restored(draft)
        return self._save(draft)

    def resume(self, table_id: str, suspended_since: int) -> Table:
        """Gives back the time for which a table could not be loaded. Raises `UnreadableTable` if it still cannot."""
        self.table_repository.evict(table_id)
        return self.extend(table_id, Outage(suspended_since, self.now()))

    def _load(self, table_id: str, suspension: Outage | None = None) -> Draft:
        """A draft that begins with any time that the table is owed, since that must precede every other entry."""
        draft = Draft(self.table_repository.cached_or_get(table_id), self.now())
        play.give_back_outages(draft, self._uptime(), suspension)
        return draft

    def _signature(self, table_id: str, sent: object) -> SentSignature | None:
        return None if sent is None else SentSignature(sent, partial(self.table_repository.entries, table_id))

    def _facts_at_decision(self, draft: Draft, seat: int) -> Sequence[Fact]:
        """Every fact up to the entry that opened the seat's decision, which may be yet to be stored."""
        decision = draft.table.decision_of(seat)
        assert decision is not None
        stored = self.table_repository.facts(draft.table.id, until=min(decision.id, draft.parent_n))
        return (*stored, *facts_of(entry for entry in draft.entries if entry.n <= decision.id))

    def _follow_plans(self, draft: Draft) -> None:
        if any(decision.deadline is not None for decision in draft.table.decisions):
            plans.follow(draft, self._plans.at(draft.table))

    def _save(self, draft: Draft) -> Table:
        """Stores a draft, with the moves that plans make after it, so that nobody is asked for those."""
        self._follow_plans(draft)
        self.table_repository.save(draft)
        for listener in self.listeners if draft.entries else ():
            listener(draft.table, draft.entries)
        return draft.table

    def _repeated(self, table: Table, seat: int, decision: int, action: Action) -> AnyMoved | None:
        """The entry of this very move, if it is stored. Raises `Conflict` if another move closed the decision."""
        if (open_ := table.decision_of(seat)) and open_.id <= decision:
            return None
        later = self.table_repository.entries_lazily(table, after=decision)
        first = next((entry for entry in later if isinstance(entry, Moved) and entry.seat == seat), None)
        if first is None or first.decision != decision:
            return None
        if first.by == "player" and first.action == action:
            return first
        how = _ANSWERED_BY.get(first.by, "A bot answered it for you")
        detail = f"Decision {decision} is closed. {how}, in entry {first.n}."
        raise Conflict("decision_closed", detail, n=first.n, by=first.by)
