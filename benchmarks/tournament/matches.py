"""The registry of matches. Every game that seats two gets its pair by being installed; a module adds its `MATCHES`."""

from benchmarks.tournament import hearts, hearts_matches, styles
from benchmarks.tournament.match import BASIC, RANDOM, STRONG, WINS, Match
from domain.games import GAMES

_FOR_TWO = [game for game in GAMES.values() if 2 in game.seat_counts and game.basic_bot]

MATCHES: dict[str, Match] = {
    **{f"{game.id}-basic": Match(game.id, 2, (BASIC, RANDOM), WINS, 500) for game in _FOR_TWO},
    **{f"{game.id}-strong": Match(game.id, 2, (STRONG, BASIC), WINS, 100) for game in _FOR_TWO if game.strong_bot},
    **styles.MATCHES,
    **hearts.MATCHES,
    **hearts_matches.MATCHES,
}
