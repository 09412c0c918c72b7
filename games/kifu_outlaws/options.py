"""The options of Outlaws."""

from typing import Annotated

from msgspec import Meta

from kifu import Options


class OutlawsOptions(Options, frozen=True):
    max_turns: Annotated[
        int, Meta(ge=2, le=1000, description="The game is a draw after this many turns, both seats' counted.")
    ] = 200
