"""A player's mail address, and resetting a password with it."""

from typing import cast

from kifu.client.answers import Email, SignedIn
from kifu.client.session import Session


class Mail(Session):
    def set_email(self, address: str) -> Email:
        """Has a code mailed to an address. Nothing else is sent there until `confirm_email` gives that code."""
        return cast(Email, self._connection.send("PUT", "/me/email", {"address": address}, repeatable=False))

    def confirm_email(self, code: str) -> Email:
        return cast(Email, self._connection.send("POST", "/me/email/confirm", {"code": code}, repeatable=False))

    def email(self) -> Email:
        return cast(Email, self._connection.get("/me/email"))

    def switch_email(self, *, enabled: bool) -> Email:
        return cast(Email, self._connection.send("PATCH", "/me/email", {"enabled": enabled}, repeatable=True))

    def delete_email(self) -> None:
        self._connection.send("DELETE", "/me/email", repeatable=True, done_if=["not_found"])

    def send_test_mail(self) -> None:
        self._connection.send("POST", "/me/email/test", repeatable=False)

    def unsubscribe_from_mail(self, link_token: str) -> None:
        """Takes the last part of a mail's link for unsubscribing, and needs no account."""
        self._connection.send("POST", "/email/unsubscribe", {"token": link_token}, repeatable=True)

    def ask_for_password_reset(self, address: str) -> None:
        self._connection.send("POST", "/password-resets", {"address": address}, repeatable=False)

    def reset_password(self, code: str, password: str, *, label: str | None = None) -> SignedIn:
        """Sets a password with a mailed code, and acts with the new token from now on. Every other is revoked."""
        body = {"code": code, "password": password, "label": label}
        made: SignedIn = self._connection.send("POST", "/password-resets/confirm", body, repeatable=False)
        self._use_token(made["token"], made["id"])
        return made
