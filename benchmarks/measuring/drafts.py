"""Games played by the rules alone, with no server and no storage."""

import uuid
from collections.abc import Sequence
from itertools import islice
from random import Random

from domain.games import GAMES
from domain.table import play, seating
from domain.table.clocks import DEFAULT_CLOCK, Clock
from domain.table.draft import Draft
from domain.table.entries import AnyMoved, Moved, OpenSeat
from domain.table.seating import Terms


def hearts(start_score: int = 100, clock: Clock = DEFAULT_CLOCK) -> Terms:
    game = GAMES["hearts"]
    return Terms(game, game.read_options({"start_score": start_score}, 4), (OpenSeat(),) * 4, clock)


def seated(terms: Terms, players: Sequence[str], key: str, now: int, rng: Random) -> Draft:
    draft = seating.open_table(str(uuid.uuid4()), players[0], terms, rng.randbytes(32), key, now)
    for player in players:
        seating.join(draft, player)
    return draft


def move_at_random(draft: Draft, rng: Random) -> AnyMoved:
    table, decision = draft.table, draft.table.decisions[0]
    # Listing every choice would take longer than the move itself.
    legal = list(islice(table.game.legal(table.state, decision.seat), 13))
    play.move(draft, decision.seat, decision.id, rng.choice(legal))
    return next(entry for entry in reversed(draft.entries) if isinstance(entry, Moved))


def played_on(draft: Draft, moves: int, rng: Random) -> Draft:
    for _ in range(moves):
        if draft.table.over:
            break
        move_at_random(draft, rng)
    return draft
