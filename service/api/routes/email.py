"""A player's mail address, and resetting a password with it."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct

from domain.canonical import stamp
from kifu.forms import Flag
from projections.views.table import Time
from service.api.endpoint import RequestContext, Routes
from service.api.fields import PASSWORD_LENGTH, described
from service.api.routes.tokens import Labelled, SignedIn
from service.application.use_cases.email import Addresses, EmailService
from workers.notices.mail_addresses import mail_address

routes = Routes("Mail")


class _MailAddress(fields.String):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> str:
        try:
            return mail_address(super()._deserialize(value, *args, **kwargs))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class NewAddress(Schema):
    address = _MailAddress(required=True)


class MailedCode(Schema):
    code = fields.String(required=True, validate=validate.Length(max=200))


class MailSwitch(Schema):
    enabled = Flag(required=True)


class Unsubscription(Schema):
    token = fields.String(required=True, metadata=described("The last part of a mail's link for unsubscribing."))


class PasswordReset(Labelled, MailedCode):
    password = fields.String(required=True, validate=PASSWORD_LENGTH)


class PendingAddress(Struct, frozen=True):
    """An address that was mailed a code. `last_failure` says why that mail has not gone yet."""

    address: str
    expires_at: Time
    last_failure: str | None


class Email(Struct, frozen=True):
    """`address` is null until one is proved. `enabled` says whether notices go to it."""

    address: str | None
    enabled: bool
    failing_since: Time | None
    last_failure: str | None
    pending: PendingAddress | None


@routes("PUT", "/v1/me/email", body=NewAddress(), response=Email)
def set_email(request: RequestContext, email: EmailService) -> Email:
    """Mail a code to an address.

    Nothing else is sent there until the code is confirmed. Until then, an earlier address stays in use.
    """
    return _email(email.ask(request.bearer, request.body["address"]))


@routes("POST", "/v1/me/email/confirm", body=MailedCode(), response=Email)
def confirm_email(request: RequestContext, email: EmailService) -> Email:
    """Prove an address with the code that was mailed to it."""
    return _email(email.confirm(request.bearer.player, request.body["code"]))


@routes("GET", "/v1/me/email", response=Email)
def get_email(request: RequestContext, email: EmailService) -> Email:
    """The caller's address, and any that waits for its code."""
    return _email(email.get(request.bearer.player))


@routes("PATCH", "/v1/me/email", body=MailSwitch(), response=Email)
def switch_email(request: RequestContext, email: EmailService) -> Email:
    """Switch notices by mail off, or back on. The address resets the password either way."""
    return _email(email.switch(request.bearer.player, on=request.body["enabled"]))


@routes("DELETE", "/v1/me/email", status=204)
def delete_email(request: RequestContext, email: EmailService) -> None:
    """Erase the caller's address, and any that waits for its code."""
    email.remove(request.bearer.player)


@routes("POST", "/v1/me/email/test", status=204)
def send_test_mail(request: RequestContext, email: EmailService) -> None:
    """Mail a test to the caller's address."""
    email.send_test(request.bearer.player)


@routes("POST", "/v1/email/unsubscribe", access="anyone", body=Unsubscription(), status=204)
def unsubscribe_from_mail(request: RequestContext, email: EmailService) -> None:
    """Switch notices by mail off, with the token from one of them."""
    email.unsubscribe(request.body["token"])


@routes("POST", "/v1/password-resets", access="anyone", body=NewAddress(), status=204)
def ask_for_password_reset(request: RequestContext, email: EmailService) -> None:
    """Mail a link that resets the password, if an account has proved this address.

    The answer is the same if none has.
    """
    email.ask_for_reset(request.body["address"], request.address)


@routes("POST", "/v1/password-resets/confirm", access="anyone", body=PasswordReset(), response=SignedIn, status=201)
def reset_password(request: RequestContext, email: EmailService) -> SignedIn:
    """Set a new password with the code from a mailed link, and sign in. Every other token is revoked."""
    body = request.body
    player, issued = email.reset(body["code"], body["password"], body.get("label", ""), request.address)
    return SignedIn(player.id, player.name, issued.token, issued.token_id, "account")


def _email(addresses: Addresses) -> Email:
    proved, asked = addresses.proved, addresses.pending
    pending = PendingAddress(asked.address, stamp(asked.expires_at), asked.last_failure) if asked else None
    if proved is None:
        return Email(None, False, None, None, pending)
    failing_since = stamp(proved.failing_since) if proved.failing_since else None
    return Email(proved.address, proved.enabled, failing_since, proved.last_failure, pending)
