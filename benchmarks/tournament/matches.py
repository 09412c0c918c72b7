"""The registry of matches. Every game that seats two gets its pair by being registered."""

from benchmarks.tournament import hearts
from benchmarks.tournament.match import SCORE, WINS, Match
from benchmarks.tournament.players import at_random, basic, strong
from domain.games import GAMES

_FOR_TWO = [game for game in GAMES.values() if 2 in game.seat_counts and game.basic_bot]

MATCHES: dict[str, Match] = {
    **{f"{game.id}-basic": Match(game, 2, basic, at_random, WINS, 500) for game in _FOR_TWO},
    **{f"{game.id}-strong": Match(game, 2, strong, basic, SCORE, 100) for game in _FOR_TWO if game.strong_bot},
    **hearts.MATCHES,
}
