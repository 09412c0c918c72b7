"""Writes `docs/samples/GAME.json` for each game that has none: `python -m tests.domain.audit.samples`.

A sample that exists is left alone, since it shows that an old record still verifies.
"""

import json
from pathlib import Path

from domain.games import GAMES
from tests.domain.audit.games import PEOPLE, play
from tests.domain.audit.signed_games import signed_start

DOCS = Path(__file__).parents[3] / "docs"


def sample_path(game):
    return DOCS / "samples" / f"{game.id}.json"


def short_game(game):
    driver = play(signed_start([*PEOPLE[: max(1, game.seat_counts[0] - 1)], "bot"], game, seed=1), 4)
    driver.play_until(lambda table: table.decision_of(0))
    driver.time_out(0)
    driver.app.down_for(300)
    return play(driver).record()


def an_entry_a_line(record):
    entries = ",\n".join(f"  {json.dumps(entry)}" for entry in record["entries"])
    fields = {key: json.dumps(value) for key, value in record.items()} | {"entries": f"[\n{entries}\n ]"}
    return "{\n" + ",\n".join(f' "{key}": {value}' for key, value in fields.items()) + "\n}\n"


if __name__ == "__main__":
    for game in GAMES.values():
        if not sample_path(game).exists():
            sample_path(game).write_text(an_entry_a_line(short_game(game)))
