import json
import re

from benchmarks.rig.kifu import FROM_SOURCE, ROOT
from domain.audit import audit
from tests.support.kits import every_game, every_table
from tests.support.live import example_game, run
from tests.support.short_games import short_options


def played(kifu, file, game, *flags):
    options = json.dumps(short_options(game))
    printed = example_game(kifu.url, "--game", game.id, "--options", options, "--record", file, *flags)
    return printed, json.loads(file.read_text(encoding="utf-8"))


@every_table
def test_the_example_client_finishes_every_game_at_every_seat_count(kifu, tmp_path, game, seats):
    printed, record = played(kifu, tmp_path / "record.json", game, "--seats", seats)
    assert list(map(int, re.findall(r"rank (\d)", printed))) == record["entries"][-1]["result"]["ranks"]
    assert (len(record["names"]), audit(record).ok) == (seats, True)
    assert len(record["entries"][1]["seed"]) == 32


@every_game
def test_strong_bots_play_a_whole_game_under_kifu_serve(kifu, tmp_path, game):
    _, record = played(kifu, tmp_path / "record.json", game, "--bots", "strong")
    assert audit(record).ok
    assert "bot_raised" not in kifu.log


def test_the_readmes_walk_through(kifu, tmp_path):
    (script,) = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    # Once unset, RANDOM is an ordinary variable. Seeding it would not do, since each subshell seeds it again.
    variables = f"KIFU={kifu.url}; export PYTHONPATH={ROOT}; unset RANDOM; RANDOM=12345\n"
    script = variables + script.replace(".venv/bin/kifu", " ".join(FROM_SOURCE))
    printed = run("bash", "-euo", "pipefail", "-c", script, cwd=tmp_path).stdout
    assert "passed three cards." in printed
    assert "'reason': 'resigned', 'ranks': [4, 1, 1, 1]" in printed
    assert "VERIFIED" in printed
