"""Helpers for the sentence that tells each fact."""

import json
from collections.abc import Sequence

import msgspec

from kifu.values import Fact


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    """`1 card`, or `2 cards`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def default_sentence(fact: Fact) -> str:
    """A fact's name and fields, as in `Dice rolled: seat 0, faces [2, 5].`"""
    fields = msgspec.to_builtins(fact)
    name = fields.pop("type").replace("_", " ").capitalize()
    told = [f"{field.replace('_', ' ')} {_written(value)}" for field, value in fields.items() if field != "to"]
    return f"{name}: {', '.join(told)}." if told else f"{name}."


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
