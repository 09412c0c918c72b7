"""Reads settings from `KIFU_*` environment variables, which flags override. `docs/operating.md` lists them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import click
import platformdirs
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from kifu.forms import Name
from workers.notices.mail_addresses import sender_address

_PREFIX = "KIFU_"


class CannotStart(click.ClickException):
    """An error at start-up, which is printed as one line with no traceback."""


@dataclass(frozen=True)
class Settings:
    data: Path
    host: str = "127.0.0.1"
    port: int = 8000
    database_url: str | None = None
    broker_url: str | None = None
    rate_limits: bool = True
    proxies: int = 0
    max_waiters: int = 20_000
    keep_alive: float = 15
    think_ms: int = 200
    thinkers: int = 8
    webhook_addresses: Literal["public", "any"] = "public"
    public_url: str | None = None
    smtp_url: str | None = field(default=None, repr=False)
    mail_from: str | None = None
    log_level: str = "info"

    @property
    def site_url(self) -> str:
        """The address that links go to. It never comes from a request, whose Host header anyone can set."""
        host = "127.0.0.1" if self.host in ("0.0.0.0", "::") else self.host
        return (self.public_url or f"http://{f'[{host}]' if ':' in host else host}:{self.port}").rstrip("/")


def _whole(low: int, high: int) -> fields.Integer:
    expected = f"Must be a whole number from {low} to {high}."
    return fields.Integer(validate=validate.Range(low, high, error=expected), error_messages={"invalid": expected})


def _switch() -> fields.Boolean:
    return fields.Boolean(pre_load=str.lower, error_messages={"invalid": "Must be on or off."})


def _url(*schemes: str) -> fields.String:
    return fields.String(
        validate=validate.Regexp(f"({'|'.join(schemes)})://", error=f"Must begin with {schemes[0]}://.")
    )


def _smtp_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.hostname and parts.port != 0 and parts.path in ("", "/") and not parts.query + parts.fragment
    except ValueError:
        valid = False
    if not valid or parts.scheme not in ("smtp", "smtps"):
        raise ValidationError("Must be smtp:// or smtps://, then USER:PASSWORD@HOST:PORT. Percent-encode the password.")


def _mail_from(typed: str) -> None:
    try:
        sender_address(typed)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _public_url() -> fields.String:
    site = r"https?://([a-z\d.-]+|\[[a-f\d:]+\])(:\d{1,5})?/?\Z"
    expected = "Must be the site's address in ASCII and with no path, such as https://kifu.example.org."
    return fields.String(pre_load=str.lower, validate=validate.Regexp(site, re.ASCII, error=expected))


class _Variables(Schema):
    data = fields.String()
    host = fields.String()
    port = _whole(0, 65535)
    database_url = _url("postgresql", "postgres")
    broker_url = _url("redis", "rediss")
    rate_limits = _switch()
    proxies = _whole(0, 10)
    max_waiters = _whole(1, 200_000)
    keep_alive = _whole(1, 300)
    think_ms = _whole(20, 4000)
    thinkers = _whole(1, 256)
    webhook_addresses = Name(["public", "any"])
    public_url = _public_url()
    smtp_url = fields.String(validate=_smtp_url)
    mail_from = fields.String(validate=_mail_from)
    log_level = Name(["debug", "info", "warning", "error"])


def read_settings(environment: Mapping[str, str] = os.environ, /, **flags: str | None) -> Settings:
    variables = {name: environment.get(_PREFIX + name.upper(), "").strip() for name in _Variables().fields}
    given = {name: value for name, value in [*variables.items(), *flags.items()] if value}
    try:
        chosen: dict[str, Any] = _Variables().load(given, unknown=EXCLUDE)
    except ValidationError as error:
        name, (message, *_) = next(iter(error.messages_dict.items()))
        raise CannotStart(f"{f'--{name}' if flags.get(name) else _PREFIX + name.upper()}: {message}") from None
    if ("smtp_url" in chosen) != ("mail_from" in chosen):
        raise CannotStart("Mail needs both KIFU_SMTP_URL and KIFU_MAIL_FROM. Set both, or neither.")
    return Settings(folder_named(chosen.pop("data", platformdirs.user_data_dir("kifu"))), **chosen)


def folder_named(typed: str) -> Path:
    try:
        return Path(typed).expanduser().absolute()
    except RuntimeError:
        raise CannotStart(f"{typed} is in the home folder of a user who does not exist.") from None


data_option = click.option(
    "--data", metavar="DIR", help="The data folder. Default: KIFU_DATA, or on Linux ~/.local/share/kifu."
)
