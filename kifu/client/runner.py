"""Plays all of an account's tables with one bot, as `kifu bot` does."""

import threading
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, cast

from domain.audit import Report
from kifu.bot_file import FileBot
from kifu.client import Client
from kifu.client.answers import Summary, View
from kifu.client.errors import BadReceipt, ClientError, NoAnswer, Refused
from kifu.client.feed_cache import FeedCache
from kifu.client.invitations import InvitationRule
from kifu.client.play import OVERTAKEN, is_over
from kifu.client.series import Series

TRIES = 3
"""How often the bot is asked for one decision before its table is left to wait."""
_SECONDS_BETWEEN_TRIES = 0.5


@dataclass(frozen=True)
class Failure:
    """The bot raised `error`, or else the server refused its `action` with it."""

    view: View
    error: BaseException
    raised: bool
    action: object = None


class Listener(Protocol):
    """Is told what happens, one call at a time."""

    def joined(self, view: View) -> None: ...

    def declined(self, table: Summary, why: str) -> None: ...

    def failed(self, failure: Failure) -> None: ...

    def gave_up(self, view: View) -> None:
        """The bot has failed `TRIES` times at the view's decision."""

    def over(self, view: View, report: Report | None) -> None:
        """`report` is the audit of a finished game, unless `trouble` has said why there is none."""

    def trouble(self, table: str, error: ClientError) -> None: ...


@dataclass
class _Table:
    """An unfinished table at which the account has a seat, or is taking one."""

    creator: str
    feed: FeedCache
    bot: FileBot | None = None
    changed: bool = False
    attended: bool = False
    stuck: bool = False
    given_up_at: tuple[int, str | None] | None = None


@dataclass
class _Progress:
    series: Series
    opened: int = 0
    over: int = 0
    unfinished: set[str] = field(default_factory=set)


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
    ) -> None:
        """`new_bot` is called once for each table, so that what a bot remembers of one game stays out of the others.

        With no `rule`, other players' invitations are left unanswered. A seat in a tournament is always taken.
        """
        self._client, self._new_bot, self._listener, self._rule = client, new_bot, listener, rule
        self._resign_on_failure = resign_on_failure
        self._state = threading.Condition()
        self._stopped = threading.Event()
        self._error: BaseException | None = None
        self._tables: dict[str, _Table] = {}
        self._invitations: dict[str, Summary] = {}
        self._over: set[str] = set()
        self._progress: _Progress | None = None

    def run(self, series: Series | None = None, at_once: int = 100) -> int:
        """Plays until `stop`, or until the series is over or stuck. Returns how many of its games are not over."""
        try:
            # Read first, so that invitations are weighed against every table that is already held.
            for status in ("playing", "waiting"):
                for table in self._client.tables(status=status):
                    if table["you"] is not None:
                        self._tables[table["id"]] = _Table(table["creator"], FeedCache(self._client))
            self._start(self._follow)
            if series is None:
                self._stopped.wait()
            left = 0 if series is None else self._play_series(_Progress(series), at_once)
        finally:
            self.stop()
        if self._error:
            raise self._error
        return left

    def stop(self, error: BaseException | None = None) -> None:
        with self._state:
            if not self._stopped.is_set():
                self._error = error
                self._stopped.set()
                self._state.notify_all()

    def _play_series(self, progress: _Progress, at_once: int) -> int:
        series, self._progress = progress.series, progress

        def may_open() -> bool:
            return progress.opened < series.games and len(progress.unfinished) < at_once

        def is_at_rest() -> bool:
            return all(self._tables[table].stuck for table in progress.unfinished)

        while True:
            with self._state:
                self._state.wait_for(lambda: self._stopped.is_set() or may_open() or is_at_rest())
                if self._stopped.is_set() or not may_open():
                    left = series.games - progress.over
                    break
            view = series.open(progress.opened)
            with self._state:
                progress.opened += 1
                if view["id"] in self._over:
                    progress.over += 1
                else:
                    progress.unfinished.add(view["id"])
                    self._wake(view["id"], view["creator"])
        if not left:
            series.end()
        return left

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self.stop(error)

        # A daemon, because a bot that never returns must not keep the program from ending.
        threading.Thread(target=guarded, daemon=True).start()

    def _tell(self, event: Callable[..., None], *arguments: object) -> None:
        with self._state:
            if not self._stopped.is_set():
                event(*arguments)

    def _follow(self) -> None:
        for table in self._client.changes():
            with self._state:
                if self._stopped.is_set():
                    return
                self._note(table)

    def _note(self, table: Summary) -> None:
        table_id, own = table["id"], table["creator"] == self._client.player
        self._invitations.pop(table_id, None)
        if not is_over(table) and table["restored_at"]:
            self._over.discard(table_id)
        if table_id in self._over:
            return
        if table["you"] is not None and table["status"] == "playing":
            self._tables.setdefault(table_id, _Table(table["creator"], FeedCache(self._client)))
            if table["deadline"]:
                self._wake(table_id, table["creator"])
        elif table_id in self._tables or (table["invited"] and (own or table["tournament"])):
            self._wake(table_id, table["creator"])
        elif table["invited"] and self._rule:
            if why := self._rule.objection(table):
                self._start(partial(self._decline, table, why))
            else:
                self._invitations[table_id] = table
                self._accept_what_fits()

    def _accept_what_fits(self) -> None:
        creators = [held.creator for held in self._tables.values()]
        for table in list(self._invitations.values()):
            if self._rule and self._rule.has_room(table["creator"], creators):
                creators.append(self._invitations.pop(table["id"])["creator"])
                self._wake(table["id"], table["creator"])

    def _decline(self, table: Summary, why: str) -> None:
        try:
            self._client.leave(table)
        except ClientError as error:
            self._report(table["id"], error)
        else:
            self._tell(self._listener.declined, table, why)

    def _report(self, table_id: str, error: ClientError) -> None:
        """Tells of trouble that concerns one table, and raises any other."""
        if isinstance(error, BadReceipt | NoAnswer) or (isinstance(error, Refused) and error.code == "unauthenticated"):
            raise error
        self._tell(self._listener.trouble, table_id, error)

    def _wake(self, table_id: str, creator: str) -> None:
        table = self._tables.setdefault(table_id, _Table(creator, FeedCache(self._client)))
        table.changed, table.stuck = True, False
        if not table.attended:
            table.attended = True
            self._start(partial(self._attend, table_id, table))

    def _attend(self, table_id: str, table: _Table) -> None:
        stuck = False
        while True:
            with self._state:
                if not table.changed or self._stopped.is_set() or table_id not in self._tables:
                    table.attended, table.stuck = False, stuck
                    self._state.notify_all()
                    return
                table.changed = False
            try:
                stuck = not self._advance(table_id, table)
            except ClientError as error:
                self._report(table_id, error)
                stuck = True
                if isinstance(error, Refused) and error.code == "not_found":
                    self._release(table_id, over=False)

    def _advance(self, table_id: str, table: _Table) -> bool:
        """Does all that the table needs just now. Returns False if it waits for a move that the bot cannot make."""
        view = self._client.view(table_id)
        if view["status"] == "waiting":
            view = self._sit(view)
        while view["decision"] and not self._stopped.is_set():
            decision = view["decision"]["id"], view["restored_at"]
            if decision == table.given_up_at:
                return False
            if after := self._decide(view, table):
                view = after
                continue
            table.given_up_at = decision
            self._tell(self._listener.gave_up, view)
            if self._resign_on_failure:
                view = self._client.resign(view)
        if is_over(view):
            self._finish(view)
        elif all(seat["player"] != self._client.player for seat in view["seats"]):
            self._release(table_id, over=False)
        return True

    def _sit(self, view: View) -> View:
        in_series = self._progress is not None and view["id"] in self._progress.unfinished
        if in_series and any(seat["kind"] == "closed" for seat in view["seats"]):
            return self._client.cancel(view)
        if any(seat["kind"] == "kept" and seat["player"] == self._client.player for seat in view["seats"]):
            view = self._client.join(view)
            if view["creator"] != self._client.player:
                self._tell(self._listener.joined, view)
        return view

    def _decide(self, view: View, table: _Table) -> View | None:
        """Returns the view after the decision, or None if the bot has failed at it every time."""
        for tried in range(TRIES):
            if tried and self._stopped.wait(_SECONDS_BETWEEN_TRIES):
                return view
            outcome = self._try(view, table)
            if not isinstance(outcome, Failure):
                return outcome
            if not tried:
                self._tell(self._listener.failed, outcome)
        return None

    def _try(self, view: View, table: _Table) -> View | Failure:
        try:
            table.bot = table.bot or self._new_bot()
            action = table.bot(cast(dict[str, Any], deepcopy(view)), partial(table.feed.up_to, view))
        except BaseException as error:
            return Failure(view, error, raised=True)
        try:
            return self._client.move(view, action)
        except Refused as refusal:
            if refusal.code in OVERTAKEN:
                return self._client.view(view)
            if refusal.status in (400, 413, 422):
                return Failure(view, refusal, raised=False, action=action)
            raise

    def _finish(self, view: View) -> None:
        report = None
        if view["status"] == "finished" and view["you"] is not None:
            try:
                report = self._client.verify(view)
            except ClientError as error:
                self._report(view["id"], error)
        self._tell(self._listener.over, view, report)
        self._release(view["id"], over=True)

    def _release(self, table_id: str, *, over: bool) -> None:
        with self._state:
            self._tables.pop(table_id, None)
            if over:
                self._over.add(table_id)
            if self._progress and table_id in self._progress.unfinished:
                self._progress.unfinished.remove(table_id)
                self._progress.over += over
            self._accept_what_fits()
            self._state.notify_all()
