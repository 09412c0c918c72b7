"""The request that opens a table, and the terms that it comes to."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load

from domain.games import GAMES
from domain.refusals import Malformed
from domain.table.clocks import DEFAULT_CLOCK, LONGEST_CLOCK, TIMEOUTS_TO_FORFEIT, Clock
from domain.table.entries import BotSeat, KeptSeat, Level, OpenSeat, SeatPlan, Visibility
from domain.table.seating import Terms
from kifu import AnyGame
from kifu.forms import Flag, Name, fold
from service.api.fields import described, number
from service.application.accounts.players import Players

_UNCLAIMED: dict[str, SeatPlan] = {"open": OpenSeat(), **{f"bot:{level}": BotSeat(level) for level in get_args(Level)}}
_KINDS = f"me, @name, {', '.join(_UNCLAIMED)}"


class NewClock(Schema):
    per_move = number("Seconds for each decision. The default is three days.", 1, LONGEST_CLOCK)
    bank = number("Seconds for all decisions together, in place of `per_move`.", 1, LONGEST_CLOCK)
    increment = number("Seconds that each move adds to the bank, up to its start.", 0, LONGEST_CLOCK)
    on_timeout = Name(TIMEOUTS_TO_FORFEIT, load_default=DEFAULT_CLOCK.on_timeout)

    @post_load
    def _clock(self, typed: dict[str, Any], **_: object) -> Clock:
        if "bank" in typed and "per_move" in typed:
            raise ValidationError("Give `per_move` or `bank`, not both.")
        if "bank" not in typed and "increment" in typed:
            raise ValidationError("Goes with `bank`.", "increment")
        return Clock(**({"increment": 0} if "bank" in typed else {"per_move": DEFAULT_CLOCK.per_move}) | typed)


class InstalledGame(Name):
    """The id of a game that is installed when the request is read."""

    def _deserialize(self, value: object, *args: object, **kwargs: object) -> str:
        return str(Name(GAMES).deserialize(value))


class NewTable(Schema):
    game = InstalledGame(GAMES, required=True)
    seats = fields.List(
        fields.String(),
        metadata={
            **described(
                f"Each is one of {_KINDS}. The default is `me` and as few bots as the game needs: basic ones, or "
                "random ones if it has no basic bot."
            ),
            "maxItems": max((game.seat_counts[-1] for game in GAMES.values()), default=0),
        },
    )
    options = fields.Dict()
    clock = fields.Nested(NewClock)
    visibility = Name(get_args(Visibility), load_default="unlisted")
    rated = Flag(load_default=False, metadata=described("Counts towards ratings, if only people play."))


def terms_asked(body: Mapping[str, Any], creator: str, players: Players) -> tuple[Terms, bool]:
    """The terms, and whether the creator sits down at once."""
    game = GAMES[body["game"]]
    typed = body["seats"] if "seats" in body else _default_seats(game)
    seats = _seats(game, typed, creator, players)
    options = game.read_options(body.get("options", {}), len(seats))
    terms = Terms(game, options, seats, body.get("clock", DEFAULT_CLOCK), body["visibility"], body["rated"])
    return terms, "me" in map(fold, typed)


def _default_seats(game: AnyGame) -> list[str]:
    return ["me", *["bot:basic" if game.parts.basic_bot else "bot:random"] * (game.seat_counts[0] - 1)]


def _seats(game: AnyGame, typed: Sequence[str], creator: str, players: Players) -> tuple[SeatPlan, ...]:
    counts = game.seat_counts
    if len(typed) not in counts:
        span = f"{counts[0]}" if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise Malformed({"seats": [f"{game.title} takes {span} seats, not {len(typed)}."]})
    plans: list[SeatPlan] = []
    for place, seat in enumerate(typed):
        try:
            plans.append(_plan(seat.strip(), creator, players))
            if isinstance(plans[-1], KeptSeat) and plans[-1] in plans[:-1]:
                raise ValidationError("A player holds one seat at a table.")
            if isinstance(plan := plans[-1], BotSeat) and plan.level not in game.parts.bot_levels:
                offered = ", ".join(f"bot:{level}" for level in game.parts.bot_levels)
                raise ValidationError(f"{game.title} has no {plan.level} bot. It offers: {offered}.")
        except ValidationError as error:
            raise Malformed({f"seats.{place}": list(error.messages)}) from None
    return tuple(plans)


def _plan(seat: str, creator: str, players: Players) -> SeatPlan:
    if fold(seat) == "me":
        return KeptSeat(creator)
    if fold(seat) in _UNCLAIMED:
        return _UNCLAIMED[fold(seat)]
    if not fold(seat).startswith("@"):
        raise ValidationError(f"Must be one of: {_KINDS}.")
    if invited := players.named(seat[1:]):
        return KeptSeat(invited.id)
    raise ValidationError("No player has that name.")
