"""The options of a table of The Boss."""

from kifu import Options


class BossOptions(Options, frozen=True):
    """The Boss has no options."""
