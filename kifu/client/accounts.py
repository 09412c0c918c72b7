"""Signing up, the account, its tokens and its time off."""

from collections.abc import Iterator
from datetime import datetime
from typing import cast

from kifu.client.answers import Me, Scope, SignedIn, SignedUp, Token, VacationView
from kifu.client.connection import segment, time_text
from kifu.client.session import Named, Session, new_retry_key


class Accounts(Session):
    def sign_up(self, name: str, password: str | None = None, *, bot: bool = False) -> SignedUp:
        """Makes an account, and acts as it from now on. `bot` marks it as a program's, which cannot be undone."""
        body = {"name": name, "password": password, "bot": bot or None}
        made: SignedUp = self._connection.send("POST", "/players", body, repeatable=True, retry_key=new_retry_key())
        self._use_token(made["token"], made["id"])
        return made

    def sign_in(self, name: str, password: str, *, label: str | None = None) -> SignedIn:
        """Gets a new token with a password, and acts with it from now on."""
        body = {"name": name, "password": password, "label": label}
        made: SignedIn = self._connection.send("POST", "/tokens", body, repeatable=False)
        self._use_token(made["token"], made["id"])
        return made

    def change_me(
        self,
        *,
        name: str | None = None,
        password: str | None = None,
        current_password: str | None = None,
        bot: bool | None = None,
    ) -> Me:
        body = {"name": name, "password": password, "current_password": current_password, "bot": bot}
        return cast(Me, self._connection.send("PATCH", "/me", body, repeatable=password is None))

    def delete_me(self) -> None:
        """Deletes the account, and resigns its games."""
        self._connection.send("DELETE", "/me", repeatable=True, done_if=["unauthenticated"])

    def add_token(self, label: str | None = None, *, scope: Scope = "play") -> SignedIn:
        body = {"label": label, "scope": scope}
        return cast(SignedIn, self._connection.send("POST", "/me/tokens", body, repeatable=False))

    def tokens(self) -> Iterator[Token]:
        return self._connection.items("/me/tokens")

    def revoke_token(self, token: Named) -> None:
        """Takes an item of `tokens`, the answer of `add_token`, or a token's id."""
        named = token if isinstance(token, str) else token.get("token_id", token)
        path = f"/me/tokens/{segment(named)}"
        self._connection.send("DELETE", path, repeatable=True, done_if=["not_found", "unauthenticated"])

    def vacation(self) -> VacationView:
        return cast(VacationView, self._connection.get("/me/vacation"))

    def start_vacation(self, until: datetime | str) -> VacationView:
        """Stops this player's clocks until then, at each table where they have days left."""
        return cast(
            VacationView, self._connection.send("PUT", "/me/vacation", {"until": time_text(until)}, repeatable=True)
        )

    def end_vacation(self) -> VacationView:
        return cast(VacationView, self._connection.send("DELETE", "/me/vacation", repeatable=True))
