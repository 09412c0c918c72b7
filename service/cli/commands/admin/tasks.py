"""What the subcommands of `kifu admin` share: the service, who is acting, and how input is checked."""

import getpass
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Any

import click
from marshmallow import Schema, ValidationError

from domain.refusals import Forbidden, Malformed, Refusal
from domain.store.unreadable import UnreadableTable
from kifu.forms import by_path
from service.cli.offline import opened
from service.cli.terminal.text import harmless, plain_console, say
from service.settings import data_option

if TYPE_CHECKING:
    from service.application.accounts.players import Player
    from service.bootstrap import Service


def task(do: Callable[..., None]) -> Callable[..., None]:
    """Passes the service to a subcommand, and prints a refusal as one line. `--data` may precede or follow it."""

    @data_option
    @wraps(do)
    def run(data: str | None, **given: object) -> None:
        from service.storage.database import UNAVAILABLE

        group = click.get_current_context().parent
        try:
            with opened(data or (group.params["data"] if group else None)) as service:
                do(service, **given)
        except Refusal as refusal:
            raise click.ClickException(harmless(refusal.detail)) from None
        except UnreadableTable as error:
            raise click.ClickException(harmless(str(error))) from None
        except UNAVAILABLE:
            raise click.ClickException("The database cannot be reached, or is locked or full.") from None

    return run


def logged_task(do: Callable[..., None]) -> Callable[..., None]:
    """As `task`, and also passes who is acting: the system user, and the operator whom they name with `--as`."""

    @click.option(
        "--as", "operator_name", metavar="NAME", help="Act as this operator, who cannot act on their own games."
    )
    @task
    @wraps(do)
    def run(service: "Service", operator_name: str | None, **given: object) -> None:
        from service.application.moderation.actors import Actor

        operator = None if operator_name is None else named(service, operator_name)
        if operator and not operator.operator:
            raise Forbidden("forbidden", f"{operator.name} is not an operator.")
        do(service, Actor(operator.id if operator else None, _system_user()), **given)

    return run


def reason_option(
    readers: str = "operators", *, required: bool = True
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--reason", metavar="TEXT", required=required, help=f"The reason, which is shown to {readers}.")


def validated(schema: Schema, typed: Mapping[str, object]) -> dict[str, Any]:
    """Checks what was typed as the API checks a body. An option that was not given is left out."""
    given = {name: value for name, value in typed.items() if value is not None}
    for name, value in given.items():
        try:
            str(value).encode()
        except UnicodeError:
            raise Malformed({name: ["Must be text in this terminal's encoding."]}) from None
    try:
        body: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        raise Malformed(by_path(error.messages)) from None
    return body


def named(service: "Service", name: str) -> "Player":
    if player := service.accounts.players.named(name):
        return player
    raise click.ClickException(harmless(f"No player is called {name}."))


def print_line(line: str) -> None:
    say(plain_console(), line)


def quoted(reason: str | None) -> list[str]:
    return [f"  > {line}" for line in (reason or "(erased)").split("\n")]


def _system_user() -> str:
    # A container may run as a user id that has no name.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "unknown"
