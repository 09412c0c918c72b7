"""Plays all of an account's tables with one bot, as `kifu bot` does."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kifu.bot_file import FileBot
from kifu.client import Client
from kifu.client.answers import Summary, View
from kifu.client.errors import BadReceipt, ClientError, NoAnswer, Refused
from kifu.client.invitations import InvitationRule
from kifu.client.listener import Listener
from kifu.client.play import is_over
from kifu.client.series import MOST_DECLINED_IN_A_ROW, Progress, Series
from kifu.client.table_bot import TableBot

THREAD_NAME = "kifu-bot"


@dataclass
class _Table:
    """A table at which the account has a seat, or is taking one, and whose end has not been reported."""

    creator: str
    bot: TableBot
    changed: bool = False
    has_thread: bool = False
    stuck: bool = False
    """Whether it waits for a move that the bot cannot make, or the last try to play it met an error."""
    given_up_at: tuple[int, str | None] | None = None


class Runner:
    """Follows every table on one long-poll. Each that needs attention gets a thread, so none holds up another.

    A bad receipt, a revoked token and the end of the client's patience stop it. Any other trouble stays at its table.
    """

    def __init__(
        self,
        client: Client,
        new_bot: Callable[[], FileBot],
        listener: Listener,
        rule: InvitationRule | None,
        *,
        resign_on_failure: bool = False,
        recheck_seconds: float = 60,
    ) -> None:
        """`new_bot` is called once for each table, so that what a bot remembers of one game stays out of the others.

        With no `rule`, other players' invitations are left unanswered. A seat in a tournament is always taken.
        `recheck_seconds` is the time between checks for tables that a restore has erased.
        """
        self._client, self._new_bot, self._listener, self._rule = client, new_bot, listener, rule
        self._resign_on_failure, self._recheck_seconds = resign_on_failure, recheck_seconds
        self._state = threading.Condition()
        self._stopped = threading.Event()
        self._error: BaseException | None = None
        self._tables: dict[str, _Table] = {}
        self._invitations: dict[str, Summary] = {}
        self._over: set[str] = set()
        self._progress = Progress(games=0, at_once=0)

    def run(self, series: Series | None = None, at_once: int = 100) -> int:
        """Plays until `stop`, or until the series is over or stuck. Returns how many of its games are not over."""
        try:
            # Read first, so that invitations are weighed against every table that is already tracked.
            seated = {table["id"]: table["creator"] for table in self._unfinished() if table["you"] is not None}
            # Those of an earlier run may have ended since, and are still to be verified.
            for table_id, creator in (self._client.store.followed(self._client.player) | seated).items():
                self._track(table_id, creator)
            if series:
                self._progress = Progress(series.games, at_once)
                self._start(partial(self._play_series, series))
            self._start(self._follow)
            self._start(self._look_for_erased_tables)
            self._stopped.wait()
        finally:
            self.stop()
        if self._error:
            raise self._error
        return self._progress.left

    def stop(self, error: BaseException | None = None) -> None:
        with self._state:
            if not self._stopped.is_set():
                self._error = error
                self._stopped.set()
                self._state.notify_all()

    def _unfinished(self) -> list[Summary]:
        return [*self._client.tables(status="waiting"), *self._client.tables(status="playing")]

    def _play_series(self, series: Series) -> None:
        progress = self._progress

        def all_are_stuck() -> bool:
            return all(self._tables[table].stuck for table in progress.unfinished)

        while True:
            with self._state:
                self._state.wait_for(lambda: self._stopped.is_set() or progress.may_open() or all_are_stuck())
                if self._stopped.is_set() or not progress.may_open():
                    break
            view = series.open(progress.opened)
            with self._state:
                progress.add(view)
                if view["id"] in self._over:
                    progress.remove(view["id"], over=True)
                else:
                    self._schedule(view["id"], view["creator"])
        with self._state:
            if not progress.left and not self._stopped.is_set():
                series.end()
            self.stop()

    def _look_for_erased_tables(self) -> None:
        """Reads each tracked table that the server no longer lists, since a restore erases tables with no change."""
        while not self._stopped.wait(self._recheck_seconds):
            with self._state:
                tracked = set(self._tables)
            missing = tracked and tracked - {table["id"] for table in self._unfinished()}
            with self._state:
                for table_id in missing & self._tables.keys():
                    self._schedule(table_id, self._tables[table_id].creator)

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self.stop(error)

        # A daemon, because a bot that never returns must not keep the program from ending.
        threading.Thread(target=guarded, name=THREAD_NAME, daemon=True).start()

    def _tell(self, event: Callable[..., None], *arguments: object) -> None:
        with self._state:
            if not self._stopped.is_set():
                event(*arguments)

    def _follow(self) -> None:
        for table in self._client.changes():
            with self._state:
                if self._stopped.is_set():
                    return
                self._on_change(table)

    def _on_change(self, table: Summary) -> None:
        table_id, own = table["id"], table["creator"] == self._client.player
        self._invitations.pop(table_id, None)
        if not is_over(table) and table["restored_at"]:
            self._over.discard(table_id)
        if table_id in self._over:
            return
        if table["you"] is not None and table["status"] == "playing":
            self._track(table_id, table["creator"])
            self._note_start(table_id)
            if table["deadline"]:
                self._schedule(table_id, table["creator"])
        elif table_id in self._tables or (table["invited"] and (own or table["tournament"])):
            self._schedule(table_id, table["creator"])
        elif table["invited"] and self._rule:
            if why := self._rule.objection(table):
                self._start(partial(self._decline, table, why))
            else:
                self._invitations[table_id] = table
                self._accept_what_fits()

    def _note_start(self, table_id: str) -> None:
        with self._state:
            self._progress.note_start(table_id)
            self._state.notify_all()

    def _accept_what_fits(self) -> None:
        creators = [tracked.creator for tracked in self._tables.values()]
        for table in list(self._invitations.values()):
            if self._rule and self._rule.has_room(table["creator"], creators):
                creators.append(self._invitations.pop(table["id"])["creator"])
                self._schedule(table["id"], table["creator"])

    def _decline(self, table: Summary, why: str) -> None:
        try:
            self._client.leave(table)
        except ClientError as error:
            # An earlier change of the table has had it declined already, or its creator has withdrawn it.
            if not (isinstance(error, Refused) and error.code in ("not_seated", "table_not_waiting", "not_found")):
                self._report(table["id"], error)
        else:
            self._tell(self._listener.declined, table, why)

    def _report(self, table_id: str, error: ClientError) -> None:
        """Tells of trouble that concerns one table, and raises any other."""
        if isinstance(error, BadReceipt | NoAnswer) or (isinstance(error, Refused) and error.code == "unauthenticated"):
            raise error
        self._tell(self._listener.trouble, table_id, error)

    def _track(self, table_id: str, creator: str) -> _Table:
        if table_id not in self._tables:
            self._client.store.follow(self._client.player, table_id, creator)
            self._tables[table_id] = _Table(creator, TableBot(self._client, self._new_bot, self._stopped))
        return self._tables[table_id]

    def _schedule(self, table_id: str, creator: str) -> None:
        """Has the table read and played, in a new thread unless it has one."""
        table = self._track(table_id, creator)
        table.changed, table.stuck = True, False
        if not table.has_thread:
            table.has_thread = True
            self._start(partial(self._run_table, table_id, table))

    def _run_table(self, table_id: str, table: _Table) -> None:
        stuck = False
        while True:
            with self._state:
                if not table.changed or self._stopped.is_set() or table_id not in self._tables:
                    table.has_thread, table.stuck = False, stuck
                    self._state.notify_all()
                    return
                table.changed = False
            try:
                stuck = not self._advance(table_id, table)
            except ClientError as error:
                self._report(table_id, error)
                stuck = True
                if isinstance(error, Refused) and error.code == "not_found":
                    self._untrack(table_id, over=False)

    def _advance(self, table_id: str, table: _Table) -> bool:
        """Does all that the table needs just now. Returns False if it waits for a move that the bot cannot make."""
        view = self._client.view(table_id)
        if view["status"] == "waiting":
            view = self._sit(view)
        if view["status"] in ("playing", "finished"):
            self._note_start(table_id)
        while view["decision"] and not self._stopped.is_set():
            decision = view["decision"]["id"], view["restored_at"]
            if decision == table.given_up_at:
                return False
            if after := table.bot.decide(view, partial(self._tell, self._listener.failed)):
                view = after
                continue
            table.given_up_at = decision
            self._tell(self._listener.gave_up, view)
            if self._resign_on_failure:
                view = self._client.resign(view)
        if is_over(view):
            self._finish(view)
        elif all(seat["player"] != self._client.player for seat in view["seats"]):
            self._untrack(table_id, over=False)
        return True

    def _sit(self, view: View) -> View:
        if view["id"] in self._progress.unfinished and any(seat["kind"] == "closed" for seat in view["seats"]):
            return self._cancel_declined(view)
        if any(seat["kind"] == "kept" and seat["player"] == self._client.player for seat in view["seats"]):
            view = self._client.join(view)
            if view["creator"] != self._client.player:
                self._tell(self._listener.joined, view)
        return view

    def _cancel_declined(self, view: View) -> View:
        view = self._client.cancel(view)
        with self._state:
            self._progress.declined_in_a_row += 1
            if self._progress.declined_in_a_row == MOST_DECLINED_IN_A_ROW and self._progress.unopened:
                why = f"{MOST_DECLINED_IN_A_ROW} invitations in a row were declined, so no more are sent."
                self._report(view["id"], ClientError(why))
        return view

    def _finish(self, view: View) -> None:
        report = None
        if view["status"] == "finished" and view["you"] is not None:
            try:
                report = self._client.verify(view)
            except ClientError as error:
                self._report(view["id"], error)
        self._tell(self._listener.over, view, report)
        self._untrack(view["id"], over=True)

    def _untrack(self, table_id: str, *, over: bool) -> None:
        with self._state:
            # After a stop nothing is reported, so the table is left for the next run.
            if self._stopped.is_set():
                return
            self._client.store.unfollow(self._client.player, table_id)
            self._tables.pop(table_id, None)
            if over:
                self._over.add(table_id)
            self._progress.remove(table_id, over=over)
            self._accept_what_fits()
            self._state.notify_all()
