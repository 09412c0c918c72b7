"""Moving, planning and resigning, and reading what happened."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import cast

import msgspec

from domain.canonical import jcs
from domain.games import VERSIONS
from domain.table.signing import RESIGN_DEED, move_deed, plan_deed
from kifu.client.answers import Entry, MoveMade, PlanView, View
from kifu.client.connection import LONG_POLL_SECONDS, segment
from kifu.client.errors import Refused, local_refusal
from kifu.client.session import Named, Session
from kifu.errors import Malformed

OVERTAKEN = ("decision_closed", "not_your_turn", "table_not_playing")
"""The codes that refuse a move because a timeout, another device or the game's end came first."""


class Play(Session):
    def move(self, view: View, action: Mapping[str, object]) -> View:
        """Answers the view's decision, keeps the receipt, and returns the view after the move."""
        seat, table = _seat_in(view), view["id"]
        if view["decision"] is None:
            raise local_refusal(409, "not_your_turn", "This view has no decision for you.")
        decision, stored = view["decision"]["id"], _stored_form(view, action)
        signed = self._signed(view, seat, move_deed(decision, stored))
        body = {"decision": decision, "action": stored, "signed": signed}
        made: MoveMade = self._connection.send("POST", f"/tables/{table}/moves", body, repeatable=True)
        self._keep(table, made.get("receipt"), move={"seat": seat, "decision": decision, "action": stored})
        return self._checked(made["view"], table)

    def play(self, table: Named, choose: Callable[[View], Mapping[str, object]]) -> View:
        """Answers each decision with `choose` until the table is over, and returns its last view."""
        view = self.view(table)
        while not is_over(view):
            if view["decision"] is None:
                view = self.view(view, after=view["n"], wait=LONG_POLL_SECONDS)
                continue
            action = choose(deepcopy(view))
            try:
                view = self.move(view, action)
            except Refused as refusal:
                if refusal.code not in OVERTAKEN:
                    raise
                view = self.view(view)
        return view

    def resign(self, table: Named) -> View:
        view = self.view(table)
        body = {"signed": self._signed(view, _seat_in(view), RESIGN_DEED)}
        after: View = self._connection.send("POST", f"/tables/{view['id']}/resign", body, repeatable=True)
        self._keep(view["id"], self._checked(after, view["id"])["receipt"])
        return after

    def set_plan(
        self, view: View, steps: Sequence[Sequence[Mapping[str, object]]], *, forced: bool = False
    ) -> PlanView:
        """Plans the seat's next moves after this view: at each decision, the first legal action of the next step.

        With `forced`, a decision with one legal action is played too. It returns what is still to be played.
        """
        stored = [[_stored_form(view, action) for action in step] for step in steps]
        signed = self._signed(view, _seat_in(view), plan_deed(stored, forced))
        body = {"steps": stored, "forced": forced, "signed": signed}
        return cast(PlanView, self._connection.send("PUT", f"/tables/{view['id']}/plan", body, repeatable=True))

    def plan(self, table: Named) -> PlanView:
        return cast(PlanView, self._connection.get(f"/tables/{segment(table)}/plan"))

    def delete_plan(self, table: Named) -> PlanView:
        return cast(PlanView, self._connection.send("DELETE", f"/tables/{segment(table)}/plan", repeatable=True))

    def feed(
        self, table: Named, *, after: int = 0, wait: float | None = None, seat: int | str | None = None
    ) -> Iterator[Entry]:
        """Lists the entries after entry `after`, with the facts that this player may know."""
        return self._connection.items(f"/tables/{segment(table)}/entries", after=after, wait=wait, seat=seat)


def is_over(table: Mapping[str, object]) -> bool:
    return table["status"] in ("finished", "cancelled")


def _seat_in(view: View) -> int:
    if not isinstance(view, Mapping) or "receipt" not in view:
        raise TypeError("This call takes a view, and not a table's id or summary. Read one with client.view(table).")
    if view["you"] is None:
        raise local_refusal(403, "not_seated", "You have no seat at this table.")
    return view["you"]


def _stored_form(view: View, action: object) -> object:
    """Returns the action as the log would hold it, which is the form that is signed.

    One that cannot be read here goes as it is, so that the server says what is wrong with it.
    """
    try:
        plain = msgspec.json.decode(jcs(action))
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise local_refusal(400, "malformed", f"action: Must be JSON: {error}.") from None
    if not isinstance(plain, dict):
        raise local_refusal(400, "malformed", "action: Must be an object with a type.")
    if view["decision"] and plain in (legal := view["decision"]["legal"]):
        return legal[legal.index(plain)]
    if game := VERSIONS.get((view["game"], view["rules"])):
        with suppress(Malformed):
            return msgspec.json.decode(jcs(game.read_action(plain)))
    return plain
