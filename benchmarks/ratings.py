"""Times the ratings' update after a ruling on their oldest game. Run `python -m benchmarks.ratings`."""

import tempfile
import time
import uuid
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec

from domain.disputes import Finding
from domain.games import GAMES
from domain.table.entries import OpenSeat
from domain.table.seating import Terms
from service.application.moderation.actors import Actor
from service.bootstrap import Service, assemble
from service.settings import Settings

PLAYERS = 200
SIZES = (1000, 4000)


def rated_game(service: Service, terms: Terms, players: list[str]) -> str:
    table = service.tables.open(str(uuid.uuid4()), players[0], terms, service.operations.keys.current(), sit=False)
    for player in players:
        service.tables.join(table.id, player)
    # Every seat passes its cards first, since a game that ends before that is rated by a shorter rule.
    started = service.tables.get(table.id)
    for decision in started.decisions:
        action = started.game.choices(started.state, decision.seat).legal[0]
        service.tables.move(table.id, players[decision.seat], decision.id, msgspec.to_builtins(action))
    for player in players[1:]:
        service.tables.resign(table.id, player)
    return table.id


def measure(service: Service, games: int) -> None:
    game, rng = GAMES["hearts"], Random(0)
    terms = Terms(game, game.read_options({}, 4), (OpenSeat(),) * 4, rated=True)
    players = [service.accounts.players.sign_up(f"player {number}")[0].id for number in range(PLAYERS)]
    oldest, *_ = [rated_game(service, terms, rng.sample(players, 4)) for _ in range(games)]
    service.read_models.follower.catch_up()
    table = service.operations.auditor.metadata(oldest)
    dispute = service.operations.disputes.file(table, str(table.players[0]), None, "Rigged.")
    service.operations.disputes.rule(table, dispute.id, Actor(None), Finding("void"), "So it was.")
    started = time.process_time()
    service.read_models.follower.catch_up()
    print(f"Voiding the oldest of {games:,} rated games: {time.process_time() - started:.2f} s of processor time")


def main(sizes: Sequence[int] = SIZES) -> None:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder, closing(assemble(Settings(Path(folder) / "data"))) as opened:
            measure(opened, size)


if __name__ == "__main__":
    main()
