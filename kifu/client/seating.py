"""Opening tables, and taking, giving up and refilling seats."""

import json
import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from domain.table.signing import join_deed
from kifu.client.answers import GameOffered, JoinedView, Length, NewClock, PaceClock, View, Visibility
from kifu.client.connection import segment
from kifu.client.errors import Refused, local_refusal
from kifu.client.session import Named, Session, new_retry_key
from kifu.client.store import JoinRequest

_JOIN_TRIES = 10
_SAYS_NOTHING_OF_THE_JOIN = ("unauthenticated", "rate_limited", "request_timeout")


class Seating(Session):
    def open_table(
        self,
        game: str,
        seats: Sequence[str] | None = None,
        *,
        options: Mapping[str, object] | None = None,
        clock: NewClock | PaceClock | None = None,
        visibility: Visibility | None = None,
        rated: bool | None = None,
        retry_key: str | None = None,
    ) -> View:
        """Opens a table. Without `seats`, this player meets as few basic bots as the game needs.

        A seat given as `me` is kept and then joined, so that this player adds a seed. Calls with the same `retry_key`
        open one table between them, also from another process.
        """
        if seats is None:
            offered = self.game(game)
            seats = ["me"] + [default_rival(offered)] * (offered["seats"][0] - 1)
        own = next((number for number, seat in enumerate(seats) if _is_me(seat)), None)
        if own is not None:
            name = self.me()["name"]
            seats = [f"@{name}" if _is_me(seat) else seat for seat in seats]
        terms = {"options": options, "clock": clock, "visibility": visibility, "rated": rated}
        body, retry_key = {"game": game, "seats": seats, **terms}, retry_key or new_retry_key()
        view = self._checked(self._connection.send("POST", "/tables", body, repeatable=True, retry_key=retry_key))
        return self._join(view, own) if own is not None and self._seat_to_take(view, None) == own else view

    def game(self, game: str) -> GameOffered:
        """Returns one game's seat counts, options and bots."""
        offered = {each["id"]: each for each in self.games()}
        if found := offered.get(game.strip().lower()):
            return found
        raise local_refusal(400, "malformed", f"game: Must be one of: {', '.join(offered)}.")

    def game_length(
        self,
        game: str,
        *,
        seats: int | None = None,
        people: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Length:
        """Estimates how long a game would take, live and over days. `people` is how many seats are not bots'."""
        query = {"game": game, "seats": seats, "people": people, "options": json.dumps(dict(options or {}))}
        return cast(Length, self._connection.get("/length", **query))

    def join(self, table: Named, seat: int | None = None) -> View:
        """Takes `seat`, or else the one that is kept for this player, or else the first open one.

        It reads the table, and then sends a fresh seed, signed on that view. A join that had no answer is sent again
        as it was, also by a later process. For a player who is already seated it changes nothing.
        """
        return self._join(self.view(table), seat)

    def leave(self, table: Named) -> None:
        """Leaves a waiting table, or declines its invitation."""
        path = f"/tables/{segment(table)}/seats/me"
        self._connection.send("DELETE", path, repeatable=True, done_if=["not_seated", "not_found"])

    def cancel(self, table: Named) -> View:
        """Cancels a waiting table that this player opened."""
        table = segment(table)
        return self._checked(self._connection.send("DELETE", f"/tables/{table}", repeatable=True), table)

    def fill_seat(self, table: Named, seat: int, to: str) -> View:
        """Gives a seat at this player's waiting table to `@name`, `me`, `open` or `bot:LEVEL`, whoever has it now."""
        table, body = segment(table), {"seat": f"@{self.me()['name']}" if _is_me(to) else to}
        # A repeat could remove a player who has taken the seat since.
        view = self._connection.send("PUT", f"/tables/{table}/seats/{seat:d}", body, repeatable=False)
        self._checked(view, table)
        return self._join(view, seat) if _is_me(to) else view

    def rematch(self, table: Named) -> View:
        """Opens a finished game's rematch, or finds the one on offer, and takes this player's seat at it."""
        path = f"/tables/{segment(table)}/rematch"
        return self._join(self._checked(self._connection.send("POST", path, repeatable=True)), None)

    def offered_rematch(self, table: Named) -> View | None:
        """Returns the rematch that is on offer or being played, without joining it."""
        try:
            return self._checked(self._connection.get(f"/tables/{segment(table)}/rematch"))
        except Refused as refusal:
            if refusal.code == "not_found":
                return None
            raise

    def _join(self, view: View, wanted: int | None) -> View:
        table, player, tries = view["id"], self.player, 0
        # Loaded now, because the join is signed while the store is locked.
        self._signing_key()
        while True:
            self._keep(table, view["receipt"])
            new = partial(self._new_join, view, wanted)
            join, made_before = self.store.join_to_send(player, table, view["n"], new)
            if join is None:
                return view
            try:
                return self._send_join(table, join)
            except Refused as refusal:
                if refusal.status >= 500 or refusal.code in _SAYS_NOTHING_OF_THE_JOIN:
                    raise
                self.store.settle_join(player, table, join["seed"], "refused")
                lost_a_race = wanted is None and refusal.code in ("table_full", "already_seated")
                if not (made_before or lost_a_race) or (tries := tries + 1) == _JOIN_TRIES:
                    raise
            view = self.view(table)

    def _new_join(self, view: View, wanted: int | None) -> JoinRequest | None:
        """Returns None if this player is seated. A join that is sure to fail is not sent, as it would spend a seed."""
        if view["you"] is not None:
            if wanted not in (None, view["you"]):
                raise local_refusal(
                    409, "already_seated", f"Seat {view['you']} is yours, and a player holds one seat at a table."
                )
            return None
        if view["status"] == "cancelled":
            raise local_refusal(409, "table_not_playing", "This table was cancelled.")
        seat, seed = self._seat_to_take(view, wanted), secrets.token_hex(16)
        if seat is None:
            raise local_refusal(
                409, "table_full", "That seat is not open." if wanted is not None else "No seat is open to you."
            )
        return {"seat": seat, "seed": seed, "signed": self._signed(view, seat, join_deed(self.player, seed))}

    def _seat_to_take(self, view: View, wanted: int | None) -> int | None:
        seats = view["seats"] if view["status"] == "waiting" and view["you"] is None else []
        kept = [seat["seat"] for seat in seats if seat["kind"] == "kept" and seat["player"] == self.player]
        free = kept or [seat["seat"] for seat in seats if seat["kind"] == "open"]
        return next((seat for seat in free if wanted in (None, seat)), None)

    def _send_join(self, table: str, join: JoinRequest) -> View:
        answer: JoinedView = self._connection.send("POST", f"/tables/{table}/seats", join, repeatable=True)
        self._keep(table, answer.get("joined"), join={"seat": join["seat"], "seed": join["seed"]})
        self.store.settle_join(self.player, table, join["seed"], "answered", answer["joined"]["n"])
        view: dict[str, object] = {field: value for field, value in answer.items() if field != "joined"}
        return self._checked(cast(View, view), table)


def default_rival(game: GameOffered) -> str:
    return "bot:basic" if "basic" in game["bots"] else "bot:random"


def _is_me(seat: str) -> bool:
    return seat.strip().lower() == "me"
