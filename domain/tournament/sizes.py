"""How large a tournament may be, and how many rounds it has if its organiser does not say."""

from itertools import count

from domain.tournament.aggregate import TournamentTerms

MOST_PLAYERS = 128
MOST_ROUNDS = 32
MOST_TABLES = 256
"""In all rounds together. A league opens them at once."""


def capacity(terms: TournamentTerms) -> int:
    """Returns the most players who may enter. It is enforced as they enter, so that a start is never too large."""

    def fits(players: int) -> bool:
        rounds = rounds_for(terms, players)
        return rounds <= MOST_ROUNDS and rounds * (players // terms.seats) <= MOST_TABLES

    return next((players - 1 for players in range(terms.seats, MOST_PLAYERS + 1) if not fits(players)), MOST_PLAYERS)


def rounds_for(terms: TournamentTerms, players: int) -> int:
    """Returns the number of rounds.

    By default a league has enough for as many meetings as there are pairs of players, and a Swiss enough to leave at
    most one player unbeaten.
    """
    seats = terms.seats
    if terms.rounds:
        return terms.rounds
    if terms.format == "swiss":
        return next(rounds for rounds in count(1) if seats**rounds >= players)
    meetings_a_round = players // seats * seats * (seats - 1)
    return -(-players * (players - 1) // meetings_a_round)
