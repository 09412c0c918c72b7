"""The request for a game's length, and the bounded, cached simulation that answers it."""

import logging
import time
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from marshmallow import Schema, ValidationError, fields

from domain.games import GAMES
from domain.lengths.estimate import Length, length_of
from domain.lengths.playouts import Playout, playouts
from domain.refusals import Malformed
from domain.tracebacks import where
from kifu import AnyGame, Options
from service.api.fields import InstalledGame, described, query_number

CPU_SECONDS = 1.0
"""A simulation stops after this much processor time, and the games that have ended by then are used."""
LONGEST_OPTIONS = 2000

log = logging.getLogger("kifu.games")


class JsonObject(fields.String):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, *args, **kwargs)
        if len(text) > LONGEST_OPTIONS:
            raise ValidationError(f"Must be at most {LONGEST_OPTIONS} characters.")
        try:
            return msgspec.json.decode(text, type=dict[str, int | float | bool | str | None])
        except (msgspec.DecodeError, UnicodeError):
            raise ValidationError("Must be a JSON object that gives each option's value.") from None


class LengthQuery(Schema):
    game = InstalledGame(required=True)
    seats = query_number("The number of seats. The default is the fewest that the game takes.", 1)
    people = query_number("How many of the seats have people, as against bots. The default is all.")
    options = JsonObject(metadata=described("The `options` of a new table, as JSON. The default is the game's own."))


def length_asked(query: Mapping[str, Any]) -> Length:
    """Returns the length for a `LengthQuery`, or raises `Malformed`."""
    game = GAMES[query["game"]]
    seats = query.get("seats", game.seat_counts[0])
    if seats not in game.seat_counts:
        raise Malformed({"seats": [f"Must be one of: {', '.join(map(str, game.seat_counts))}."]})
    people = query.get("people", seats)
    if people > seats:
        raise Malformed({"people": [f"Must be at most the number of seats, {seats}."]})
    return _length(game, seats, game.read_options(query.get("options", {}), seats), people)


@lru_cache(maxsize=1024)
def _length(game: AnyGame, seats: int, options: Options, people: int) -> Length:
    return length_of(_playouts(game, seats, options), seats, people)


@lru_cache(maxsize=16)
def _playouts(game: AnyGame, seats: int, options: Options) -> tuple[Playout, ...]:
    limit = time.thread_time() + CPU_SECONDS
    try:
        return tuple(playouts(game, seats, options, lambda: time.thread_time() > limit))
    except Exception as error:
        log.error(f"The length of {game.id} is unknown, because a simulated game failed: {where(error)}")
        return ()
