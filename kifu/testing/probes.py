"""Makes well-shaped actions that may or may not be legal, to try on `decide`."""

from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

import msgspec
from marshmallow import fields, validate

from kifu import forms
from kifu.errors import IllegalMove, Malformed
from kifu.game import AnyGame
from kifu.testing.json_values import encoded
from kifu.testing.play import Position
from kifu.testing.sample import Sample
from kifu.values import Action


def probes(sample: Sample, position: Position[Any], seat: int, rng: Random, count: int) -> list[Action]:
    """Up to `count` actions: the kit's if it has `any_action`, else moves made elsewhere and random field values."""
    game, any_action, found = sample.game, sample.kit.any_action, []
    for _ in range(count):
        with suppress(Malformed):
            if any_action:
                found.append(_read(game, encoded(any_action(position, seat, rng))))
            elif rng.random() < 0.4 and (moves := rng.choice(sample.playouts).story.moves):
                found.append(rng.choice(moves)[1])
            else:
                name, kind = rng.choice(list(game.action_kinds.items()))
                typed = {key: _any_value(form, rng) for key, form in forms.schema_of(kind).fields.items()}
                found.append(_read(game, encoded(typed | {"type": name})))
    return found


@lru_cache(maxsize=4096)
def _read(game: AnyGame, typed: bytes) -> Action:
    """Reads an action from JSON. It is cached because probes repeat, and reading costs more than deciding."""
    action: Action = game.read_action(msgspec.json.decode(typed))
    return action


def refusal_of(position: Position[Any], seat: int, action: Action) -> tuple[str, str, dict[str, object]] | None:
    """The code, sentence and particulars of the action's refusal, or None if it is accepted."""
    try:
        position.decide(action, seat)
    except IllegalMove as refusal:
        return refusal.code, refusal.detail, refusal.particulars
    return None


def choices_of(form: fields.Field[Any]) -> list[object]:
    """Every value of a boolean or a choice, and none of any other field."""
    if isinstance(form, forms.Flag):
        return [False, True]
    if isinstance(form, forms.Name):
        return list(form.names)
    return [value for check in form.validators if isinstance(check, validate.OneOf) for value in check.choices]


def bounds_of(form: fields.Field[Any]) -> tuple[int | None, int | None]:
    """The least and greatest that a number, or the length of a list, may be."""
    for check in form.validators:
        if isinstance(check, validate.Length) and check.equal is not None:
            return check.equal, check.equal
        if isinstance(check, validate.Range | validate.Length):
            return check.min, check.max
    return None, None


def _any_value(form: fields.Field[Any], rng: Random) -> object:
    if form.allow_none and rng.random() < 0.2:
        return None
    if choices := choices_of(form):
        return rng.choice(choices)
    low, high = bounds_of(form)
    if isinstance(form, fields.List):
        length = (low or 0) + rng.randrange(4)
        return [_any_value(form.inner, rng) for _ in range(length if high is None else min(length, high))]
    low = -1 if low is None else low
    high = low + 100 if high is None else high
    return rng.choice([low, high, *(min(high, low + rng.randrange(span)) for span in (4, 8, 8, 16, 60))])
