"""The rule by which a bot answers invitations."""

from collections.abc import Collection
from dataclasses import dataclass

from kifu.client.answers import Summary
from kifu.forms import fold
from kifu.sentences import listed


@dataclass(frozen=True)
class InvitationRule:
    """Empty `games` or `players` mean any. `players` are names or ids.

    An invitation that would pass a limit is left unanswered until a table ends.
    """

    games: Collection[str] = ()
    players: Collection[str] = ()
    rated: bool = False
    most_tables: int = 100
    most_from_one: int = 20

    def objection(self, table: Summary) -> str | None:
        """Says why an invitation is declined, if it is."""
        if self.games and table["game"] not in map(fold, self.games):
            return f"it is for {table['game']}"
        if table["rated"] and not self.rated:
            return "it is rated"
        # A summary names a table's creator only if they have a seat.
        creator = [table["creator"], *(seat["name"] for seat in table["seats"] if seat["player"] == table["creator"])]
        if self.players and {_name_key(name.removeprefix("@")) for name in self.players}.isdisjoint(
            map(_name_key, creator)
        ):
            return "it is from another player"
        return None

    def has_room(self, creator: str, creators: Collection[str]) -> bool:
        """`creators` has the creator of each unfinished table."""
        return len(creators) < self.most_tables and sum(each == creator for each in creators) < self.most_from_one

    def __str__(self) -> str:
        games = listed(list(self.games)) if self.games else "any game"
        players = listed(list(self.players)) if self.players else "anyone"
        return (
            f"{'rated and unrated' if self.rated else 'unrated'} tables of {games}, from {players},"
            f" up to {self.most_tables} at once and {self.most_from_one} from one player"
        )


def _name_key(name: str) -> str:
    return " ".join(fold(name).split())
