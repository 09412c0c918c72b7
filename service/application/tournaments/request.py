"""A request to open a tournament, and how it is resolved into the tournament's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from domain.games import GAMES
from domain.refusals import Malformed
from domain.table.clocks import DEFAULT_CLOCK, Clock
from domain.table.entries import Visibility
from domain.tournament.aggregate import Format, TournamentTerms
from kifu.sentences import listed

_DEFAULT_CLOCK = replace(DEFAULT_CLOCK, vacation=0)


@dataclass(frozen=True)
class TournamentRequest:
    """What the organiser typed."""

    name: str
    game: str
    format: Format
    visibility: Visibility
    rated: bool
    seats: int | None = None
    rounds: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    clock: Clock = _DEFAULT_CLOCK

    def terms(self) -> TournamentTerms:
        game = GAMES[self.game]
        if not (counts := [count for count in game.seat_counts if count > 1]):
            raise Malformed({"game": [f"{game.title} is played alone, so it has no tournaments."]})
        seats = self.seats or counts[0]
        if seats not in counts:
            raise Malformed(
                {"seats": [f"{game.title} has tables of {listed(list(map(str, counts)))}, not of {seats}."]}
            )
        options = msgspec.json.decode(msgspec.json.encode(game.read_options(self.options, seats)))
        return TournamentTerms(
            game.id, game.version, self.format, seats, self.rounds, options, self.clock, self.rated, self.visibility
        )
