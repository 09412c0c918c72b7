"""Compares and quotes values in the form that a client gets them, which is JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

_QUOTED_AT_MOST = 200
_WORD = re.compile(r"\w+|[^\x00-\x7f]")

Path = tuple[str | int, ...]


def encoded(value: object) -> bytes:
    """JSON that is the same for equal values, whatever the order of their sets and keys."""
    return msgspec.json.encode(msgspec.to_builtins(value, str_keys=True, order="deterministic"))


def quoted(value: object) -> str:
    """A value for a message, cut short if it is long."""
    try:
        text = encoded(value).decode()
    except TypeError:
        text = repr(value)
    return text if len(text) <= _QUOTED_AT_MOST else f"{text[:_QUOTED_AT_MOST]}..."


def leaves(value: object) -> dict[Path, str]:
    """Each number, string and boolean in a value, as text, by its path."""
    return dict(_leaves(msgspec.to_builtins(value, str_keys=True, order="deterministic"), ()))


def _leaves(value: object, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*path, key))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _leaves(item, (*path, index))
    elif value is not None:
        yield path, str(value)


@dataclass(frozen=True)
class Change:
    """How two values differ: the top-level fields, and the words and numbers that each has where they differ."""

    fields: frozenset[str]
    old: frozenset[str]
    new: frozenset[str]

    @classmethod
    def between(cls, one: object, other: object) -> "Change":
        before, after = leaves(one), leaves(other)
        fields: set[str] = set()
        old: set[str] = set()
        new: set[str] = set()
        for path, _ in before.items() ^ after.items():
            fields.add(path[0] if path and isinstance(path[0], str) else "state")
            was, now = _WORD.findall(before.get(path, "")), _WORD.findall(after.get(path, ""))
            old.update(word for word in was if was.count(word) > now.count(word))
            new.update(word for word in now if now.count(word) > was.count(word))
        return cls(frozenset(fields), frozenset(old), frozenset(new))

    def quotes(self, other: "Change") -> bool:
        """Whether both changes lose one same value and gain one same value."""
        return bool(self.old & other.old and self.new & other.new)

    @property
    def named_fields(self) -> str:
        return ", ".join(f"`{name}`" for name in sorted(self.fields)) or "its shape"
