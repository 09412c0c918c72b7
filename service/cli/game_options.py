"""The flag `--option NAME=VALUE`, which gives a game's options on the command line."""

import json
from collections.abc import Sequence

import click

from kifu.forms import fold


def _options(context: click.Context, parameter: click.Parameter, typed: Sequence[str]) -> dict[str, object]:
    options = {}
    for option in typed:
        name, equals, value = (part.strip() for part in option.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"Write {option!r} as NAME=VALUE.")
        options[name] = _value(value)
    return options


def _value(typed: str) -> object:
    """Reads a whole number, `true`, `false` or `null` as JSON does, in any letter case. Anything else is text."""
    try:
        read = json.loads(fold(typed))
    except (ValueError, RecursionError):
        return typed
    return read if isinstance(read, int | None) else typed


game_options = click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_options,
    help="An option of the game. Can be repeated.",
)
