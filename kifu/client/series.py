"""A number of games on the same terms, which opens no more than that number however often it is restarted."""

import json
from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from kifu.client import Client
from kifu.client.answers import View
from kifu.client.errors import ClientError
from kifu.client.seating import default_rival


class Series:
    """Takes up the player's unfinished series on the same terms, if the client's folder has one.

    `rivals` are seats such as `bot:basic` or `@name`, repeated to fill the table. The player moves on one seat with
    each game.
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
        self._rivals = list(islice(cycle(rivals or [default_rival(offered)]), seats - 1))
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
