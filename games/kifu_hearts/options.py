"""The options of a table of Hearts."""

from typing import Annotated

from msgspec import Meta

from kifu import Options


class HeartsOptions(Options, frozen=True):
    start_score: Annotated[
        int, Meta(ge=1, le=500, description="Every seat's score at the start: 100 is the normal game, 75 the fast one.")
    ] = 100
