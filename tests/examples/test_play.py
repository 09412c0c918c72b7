import json
import re
import shlex

import pytest

from benchmarks.rig.kifu import FROM_SOURCE, ROOT
from benchmarks.rig.seeds import seeded_kifu
from domain.audit import audit
from domain.games import GAMES
from tests.examples.bad_network import BadNetwork
from tests.support.kits import every_game, every_table
from tests.support.live import example_game, run
from tests.support.programs import Kifu, seeded_script
from tests.support.short_games import short_options

BARE_GAME = """
from msgspec.structs import replace
from kifu import Game
from liars_dice import rules, view

GAME = Game(
    id="bare",
    title="Bare",
    seat_counts=range(2, 3),
    options=rules.Rules,
    actions=rules.Move,
    facts=rules.Event,
    codes=("nothing_to_challenge", "too_many_dice", "bid_too_low"),
    initial=lambda seats, options: rules.State(options, cups=((),) * seats),
    start=lambda seats, options, chance: rules.roll(1, [options.dice] * seats, chance),
    decide=rules.decide,
    evolve=rules.evolve,
    waiting=lambda state: () if rules.result(state) else (state.turn,),
    legal=rules.legal,
    result=lambda state: (result := rules.result(state)) and replace(result, scores=None),
    see=view.see,
    tell=view.tell,
)
"""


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


def play_with(example, url, folder, status=0):
    """Runs an example that keeps its proof in `folder`. The bare one has the standard library and nothing else."""
    if example == "bare_http.py":
        command = [*seeded_script(ROOT / "examples" / example, "-S"), "--folder", folder / "my game"]
    else:
        command = [*seeded_script(ROOT / "examples" / example), "--record", folder / "my game.json"]
    return run(*command, "--url", url, "--options", json.dumps(short_options(GAMES["hearts"])), status=status)


@pytest.mark.parametrize(("example", "basis"), [("play.py", "your_signature"), ("bare_http.py", "your_receipts")])
def test_the_command_that_an_example_prints_proves_the_deal_its_moves_and_the_bots(kifu, tmp_path, example, basis):
    with BadNetwork(kifu, {}) as network:
        _, *command = shlex.split(play_with(example, network.url, tmp_path).stdout.splitlines()[-1])
    proof = json.loads(run(*FROM_SOURCE, *command, "--json").stdout)["proof"]
    assert (proof["key"], proof["deal"]["basis"]) == ("named", basis)
    assert (proof["deal"]["proven"], proof["seats"][0]["proven"], proof["bots"]["proven"]) == (True, True, True)


@pytest.mark.parametrize(
    ("receipt", "field", "value"), [("joined", "join", {"seat": 0, "seed": "chosen"}), ("receipt", "move", None)]
)
def test_the_bare_example_stops_at_a_receipt_for_something_else(kifu, tmp_path, receipt, field, value):
    def falsify(answer):
        return answer | {receipt: answer[receipt] | {field: value}} if receipt in answer else answer

    with BadNetwork(kifu, {}, falsify) as network:
        stopped = play_with("bare_http.py", network.url, tmp_path, status=1).stderr
    assert ("STOPPED" in stopped, f"should have the {field}" in stopped) == (True, True)
    assert json.loads((tmp_path / "my game/receipts.json").read_text())["receipts"][-1][field] == value


def test_the_example_plays_a_game_with_no_scores_and_no_basic_bot(tmp_path):
    (tmp_path / "bare.py").write_text(BARE_GAME)
    (tmp_path / "bare-1.dist-info").mkdir()
    (tmp_path / "bare-1.dist-info/METADATA").write_text("Name: bare\nVersion: 1\n")
    (tmp_path / "bare-1.dist-info/entry_points.txt").write_text("[kifu.games]\nbare = bare:GAME\n")
    path = f"PYTHONPATH={ROOT}:{tmp_path}:{ROOT / 'examples/liars-dice'}"
    with Kifu("serve", command=["env", path, *seeded_kifu()], data=tmp_path / "data", think_ms=20) as server:
        printed = example_game(server.url, "--game", "bare", "--record", tmp_path / "game.json")
    assert re.search(r"rank [12]  Random bot.*\nTo verify it:", printed)


def test_the_readmes_walk_through(kifu, tmp_path):
    (script,) = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    # Once unset, RANDOM is an ordinary variable. Seeding it would not do, since each subshell seeds it again.
    variables = f"KIFU={kifu.url}; export PYTHONPATH={ROOT}; unset RANDOM; RANDOM=12345\n"
    script = variables + script.replace(".venv/bin/kifu", " ".join(FROM_SOURCE))
    script = script.replace("secrets.token_hex(16)", "12345")
    printed = run("bash", "-euo", "pipefail", "-c", script, cwd=tmp_path).stdout
    assert "passed three cards." in printed
    assert "'reason': 'resigned', 'ranks': [4, 1, 1, 1]" in printed
    assert "VERIFIED" in printed
    assert re.findall(r"^  (\w+) +proven", printed, re.MULTILINE) == ["Key", "Deal", "Bots"]
