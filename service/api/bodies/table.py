"""The body of the request that opens a table."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load
from msgspec.structs import replace

from domain.canonical import DAY
from domain.games import GAMES
from domain.table.clocks import (
    DEFAULT_CLOCK,
    DEFAULT_VACATION,
    LONGEST_CLOCK,
    LONGEST_VACATION,
    TIMEOUTS_TO_FORFEIT,
    Clock,
)
from domain.table.entries import Visibility
from kifu.forms import Flag, Name
from service.api.fields import InstalledGame, described, number
from service.application.table_request import SEAT_KINDS


class NewClock(Schema):
    per_move = number("Seconds for each decision. The default is three days.", 1, LONGEST_CLOCK)
    bank = number("Seconds for all decisions together, in place of `per_move`.", 1, LONGEST_CLOCK)
    increment = number("Seconds that each move adds to the bank, up to its start.", 0, LONGEST_CLOCK)
    vacation = number(
        f"Days that each seat may take off: {DEFAULT_VACATION} by default if a move may take a day, else 0.",
        0,
        LONGEST_VACATION,
    )
    on_timeout = Name(TIMEOUTS_TO_FORFEIT, load_default=DEFAULT_CLOCK.on_timeout)

    @post_load
    def _clock(self, typed: dict[str, Any], **_: object) -> Clock:
        if "bank" in typed and "per_move" in typed:
            raise ValidationError("Give `per_move` or `bank`, not both.")
        if "bank" not in typed and "increment" in typed:
            raise ValidationError("Goes with `bank`.", "increment")
        clock = Clock(**({"increment": 0} if "bank" in typed else {"per_move": DEFAULT_CLOCK.per_move}) | typed)
        return replace(clock, vacation=DEFAULT_VACATION) if "vacation" not in typed and clock.full >= DAY else clock


class NewTable(Schema):
    game = InstalledGame(required=True)
    seats = fields.List(
        fields.String(),
        metadata={
            **described(
                f"Each is one of {SEAT_KINDS}. The default is `me` and as few bots as the game needs: basic ones, or "
                "random ones if it has no basic bot."
            ),
            "maxItems": lambda: max((game.seat_counts[-1] for game in GAMES.values()), default=0),
        },
    )
    options = fields.Dict()
    clock = fields.Nested(NewClock)
    visibility = Name(get_args(Visibility), load_default="unlisted")
    rated = Flag(load_default=False, metadata=described("Counts towards ratings, if only people play."))
