"""The reasons for which a stored table cannot be loaded."""

from typing import Literal


class UnreadableTable(Exception):
    """`code` is the one that the API answers with."""

    code: Literal["table_damaged", "game_unavailable", "internal"]


class DamagedTable(UnreadableTable):
    """Stored rows were changed or lost."""

    code = "table_damaged"


class DamagedTournament(Exception):
    """A tournament's own stored rows were changed or lost. Its tables are unharmed."""


class RulesNotInstalled(UnreadableTable):
    """The rows are as they were written, for a game or a version of its rules that this process lacks."""

    code = "game_unavailable"

    def __init__(self, game: str, rules: int) -> None:
        super().__init__(f"Version {rules} of the game {game} is not installed on this server.")
        self.game, self.rules = game, rules


class ReplayFailed(UnreadableTable):
    """The rows are as they were written, and a bug in Kifu or in the game kept them from being applied."""

    code = "internal"
