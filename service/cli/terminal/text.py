"""Putting other people's text on a terminal."""

import io
import sys
import unicodedata
from collections.abc import Mapping

import msgspec
from rich.console import Console

from domain.audit.json_values import shown


def harmless(text: str) -> str:
    """`text` with each character that could steer a terminal, or reorder a line, spelled out as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def plain_console(*, stderr: bool = False) -> Console:
    """A console that reads no markup in what it prints, and spells out what its encoding lacks."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def say(console: Console, line: str = "", style: str | None = None) -> None:
    """One line, never broken, so that it can be searched for and copied."""
    console.print(harmless(line), style=style, soft_wrap=True)


def moment(stamped: str) -> str:
    return stamped.replace("T", " ").replace(".000Z", "Z").replace("Z", " UTC")


def spelled(action: object) -> str:
    """Any game's action in words, as in `play 4C` or `call column 3, token ballot`."""
    plain = msgspec.to_builtins(action)
    if not isinstance(plain, Mapping):
        return shown(plain)
    fields = {name: value for name, value in plain.items() if name != "type"}
    parts = [
        f"{name} {words}" if len(fields) > 1 or isinstance(value, bool | None) else words
        for name, value in fields.items()
        if (words := _words(value))
    ]
    return f"{plain.get('type')} {', '.join(parts)}".strip()


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(f"({_words(item)})" if isinstance(item, list | tuple) else _words(item) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
