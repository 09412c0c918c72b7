"""A number of games on the same terms, which opens no more than that number however often it is restarted."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from kifu.client import Client
from kifu.client.answers import View
from kifu.client.errors import ClientError
from kifu.client.seating import default_rival

# A server allows 20 unanswered invitations to one player, and 30 a day that are not accepted. These keep well within
# both, so that a run on terms that its rival declines can be put right and tried again.
MOST_UNANSWERED = 5
MOST_DECLINED_IN_A_ROW = 3


class Series:
    """Takes up the player's unfinished series on the same terms, if the client's folder has one.

    `rivals` are seats such as `bot:basic` or `@name`. The bots among them, or else basic ones, are repeated to fill the
    table. The player moves on one seat with each game.
    """

    def __init__(
        self,
        client: Client,
        game: str,
        games: int,
        *,
        rivals: Sequence[str] = (),
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        rated: bool = False,
    ) -> None:
        offered = client.game(game)
        counts = offered["seats"]
        seats = max(counts[0], len(rivals) + 1) if seats is None else seats
        if seats not in counts or seats <= len(rivals):
            needed = max(seats, len(rivals) + 1)
            raise ClientError(f"{offered['title']} is for {' or '.join(map(str, counts))} seats, and this is {needed}.")
        self.game, self.games = offered["id"], games
        self._client, self._options, self._rated = client, options, rated
        bots = [rival for rival in rivals if not rival.startswith("@")] or [default_rival(offered)]
        self._rivals = [*rivals, *islice(cycle(bots), seats - 1 - len(rivals))]
        terms = json.dumps([self.game, games, self._rivals, options or {}, rated], sort_keys=True)
        self._id = client.store.series_id(client.player, terms)

    def open(self, number: int) -> View:
        """Opens and joins the table of that number, from 0, or finds it if it was opened before."""
        own = number % (len(self._rivals) + 1)
        seats = [*self._rivals[:own], "me", *self._rivals[own:]]
        key = f"{self._id}-{number}"
        return self._client.open_table(self.game, seats, options=self._options, rated=self._rated, retry_key=key)

    def end(self) -> None:
        """Forgets the series, so that the same terms begin a new one."""
        self._client.store.end_series(self._id)


@dataclass
class Progress:
    """Counts the tables of one run of a series, and says whether another may be opened."""

    games: int
    at_once: int
    opened: int = 0
    over: int = 0
    declined_in_a_row: int = 0
    unfinished: set[str] = field(default_factory=set)
    unanswered: set[str] = field(default_factory=set)

    @property
    def unopened(self) -> int:
        return self.games - self.opened

    @property
    def left(self) -> int:
        return self.games - self.over

    def may_open(self) -> bool:
        may_invite = len(self.unanswered) < MOST_UNANSWERED and self.declined_in_a_row < MOST_DECLINED_IN_A_ROW
        return may_invite and self.unopened > 0 and len(self.unfinished) < self.at_once

    def add(self, view: View) -> None:
        self.opened += 1
        self.unfinished.add(view["id"])
        if view["status"] == "waiting":
            self.unanswered.add(view["id"])

    def note_start(self, table: str) -> None:
        if table in self.unanswered:
            self.unanswered.remove(table)
            self.declined_in_a_row = 0

    def remove(self, table: str, *, over: bool) -> None:
        if table in self.unfinished:
            self.unfinished.remove(table)
            self.unanswered.discard(table)
            self.over += over
