"""Seeded games between bots, reduced to who moved after what."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kifu import AnyGame, Chance, Fact, Generator, Options

MOST_GAMES = 24
ENOUGH_MOVES = 8000
"""No further game is begun once this many moves have been played."""
LONGEST_GAME = 20_000


class Move(NamedTuple):
    seat: int
    after: int
    """How many moves had been made when this one's decision opened."""


Playout = tuple[Move, ...]


def playouts(game: AnyGame, seats: int, options: Options, out_of_time: Callable[[], bool]) -> Iterator[Playout]:
    """Yields whole games, the same ones at every call, up to the first that is cut short."""
    played = 0
    for seed in range(MOST_GAMES):
        playout = _playout(game, seats, options, seed, out_of_time)
        if playout is None:
            return
        yield playout
        played += len(playout)
        if played >= ENOUGH_MOVES:
            return


def _playout(game: AnyGame, seats: int, options: Options, seed: int, out_of_time: Callable[[], bool]) -> Playout | None:
    chance, rng = Chance(seed.to_bytes(32)), Generator(seed)
    bot = game.parts.basic_bot or (lambda observation, rng: rng.choice(observation.legal))
    facts: list[Fact] = list(game.start(seats, options, chance))
    state = game.after(game.initial(seats, options), facts)
    moves: list[Move] = []
    opened: dict[int, int] = {}
    while waiting := game.waiting(state):
        if len(moves) >= LONGEST_GAME or out_of_time():
            return None
        opened = {seat: opened.get(seat, len(moves)) for seat in waiting}
        seat = min(opened, key=opened.__getitem__)
        action = bot(game.observe(options, state, seat, lambda: facts), rng)
        told = list(game.decide(state, seat, action.stored(), chance))
        facts.extend(told)
        state = game.after(state, told)
        moves.append(Move(seat, opened.pop(seat)))
    return tuple(moves)
