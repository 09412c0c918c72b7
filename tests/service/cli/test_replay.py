import os
import re
import select
import subprocess
import sys

import pytest
from rich.console import Console

from domain.games import GAMES
from kifu import Viewer
from kifu.viewer import ALL, SPECTATOR
from service.cli.terminal.playback import Playback
from service.cli.terminal.records import audit_record
from service.cli.terminal.screen import Cursor, after_key
from service.cli.terminal.sources import Source
from tests.domain.audit.forger import changed, first
from tests.domain.audit.games import PEOPLE, SeededTables, eventful_record, play, quiet_record, started
from tests.domain.audit.samples import DOCS, sample_path
from tests.service.cli.kit import HEARTS
from tests.support.kits import every_game

RIGHT, LEFT, END, PAGE_DOWN = "\x1b[C", "\x1b[D", "\x1b[F", "\x1b[6~"


def drawn(playback, n, viewer):
    console = Console(width=80, markup=False)
    with console.capture() as capture:
        console.print(playback.drawing(n, viewer))
    return capture.get()


def test_every_game_has_a_drawing():
    assert all(game.parts.draw for game in GAMES.values())


@every_game
def test_piped_it_prints_a_plain_line_for_every_entry(kifu, game):
    record = eventful_record(game)
    result = kifu("replay", record)
    numbers = re.findall(r"^ *(\d+)  2027-01-05 \d\d:\d\d:\d\d  \S", result.stdout, re.MULTILINE)
    assert (result.exit_code, numbers) == (0, [str(entry["n"]) for entry in record["entries"]])
    assert "ran out of time, so a bot moved for them." in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(("seat", "hands_seen"), [("2", {2}), ("ALL", {0, 1, 2, 3}), ("spectator", set())])
def test_a_seat_is_shown_its_own_hand_and_no_other(kifu, seat, hands_seen):
    record = quiet_record(HEARTS)
    deal = first(record, type="started")
    words = kifu("replay", record, "--seat", seat, "--at", deal["n"]).stdout.replace("holds 2C", "")
    hands = {fact["seat"]: fact["cards"] for fact in deal["facts"] if fact["type"] == "dealt"}
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", words)) == {card for seen in hands_seen for card in hands[seen]}
    assert {seat for seat, cards in hands.items() if " ".join(cards) in words} == hands_seen


@every_game
def test_the_fullest_table_is_drawn_from_first_entry_to_last_and_differently_for_each_viewer(game):
    playback = Playback(audit_record(Source("-", play(started(game, seats=PEOPLE[: game.seat_counts[-1]])).record())))
    last = len(playback.entries)
    for n in (1, *range(2, last, last // 8), last):
        assert all("Ann" in drawn(playback, n, viewer) for viewer in (ALL, Viewer(1)))
    assert len({drawn(playback, 10, viewer) for viewer in playback.viewers}) == len(playback.viewers)


def test_a_cancelled_table_is_replayed(kifu):
    driver = SeededTables().open(["ann", "open", "bot", "bot"])
    driver.tables.cancel(driver.id, "host")
    words = kifu("replay", driver.record()).stdout
    assert ("The table was cancelled." in words, "kept for Ann" in words) == (True, True)


def test_a_forged_record_is_replayed_up_to_its_fault_and_then_called_what_it_is(kifu):
    result = kifu("replay", changed(quiet_record(HEARTS), 15, facts=[]))
    assert (result.exit_code, "  14  2027" in result.stdout, "  15  2027" in result.stdout) == (1, True, False)
    assert "fails the moves check at entry 15" in result.stderr


@pytest.mark.parametrize(("option", "says"), [(["--seat", 4], "seats 0 to 3"), (["--at", 0], "entries 1 to")])
def test_a_seat_or_an_entry_that_the_record_lacks_is_refused(kifu, option, says):
    result = kifu("replay", quiet_record(HEARTS), *option)
    assert (result.exit_code, result.stdout, says in result.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("keys", "n", "viewer"),
    [
        ([RIGHT, RIGHT, LEFT], 2, ALL),
        ([LEFT, PAGE_DOWN, "x"], 11, ALL),
        ([END, RIGHT], -1, ALL),
        ([END, "g", "s", "s"], 1, Viewer(1)),
        (["3", "s"], 1, SPECTATOR),
        (["2", "5"], 1, Viewer(2)),
        (["2", "a"], 1, ALL),
    ],
)
def test_keys_move_within_the_record_and_change_the_viewer(keys, n, viewer):
    playback, place = Playback(audit_record(Source("-", quiet_record(HEARTS)))), Cursor(1, ALL)
    for key in keys:
        place = after_key(key, place, playback)
    assert place == Cursor(n if n > 0 else len(playback.entries), viewer)


def press_until(terminal, key, words):
    """Presses a key until it has had its effect, because one that arrives during drawing is dropped."""
    seen = b""
    for _ in range(300):
        os.write(terminal, key.encode())
        while select.select([terminal], [], [], 0.1)[0]:
            seen += os.read(terminal, 65536)
            if words.encode() in seen:
                return True
    return False


def test_on_a_terminal_it_goes_forward_and_back_and_gives_the_screen_back():
    terminal, its_end = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "service", "replay", sample_path(HEARTS), "--at", "20"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(command, stdin=its_end, stdout=its_end, cwd=DOCS.parent, env=environment)
    try:
        assert press_until(terminal, "2", "entry 20 of 63, as Cy (seat 2) saw it")
        assert press_until(terminal, END, "entry 63 of 63")
        assert press_until(terminal, "g", "entry 1 of 63")
        assert press_until(terminal, "q", "\x1b[?1049l")
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(terminal)
        os.close(its_end)


def test_verify_and_replay_name_no_winner_when_everyone_forfeited(site, kifu):
    table = site.start(["ann", "bo"], "outlaws", clock={"per_move": 60, "on_timeout": "forfeit"})
    site.pass_time(61)
    site.work()
    verified, replayed = kifu("verify", table.record()), kifu("replay", table.record())
    assert (verified.exit_code, "with no winner" in " ".join(verified.stdout.split())) == (0, True)
    assert "Everyone left the game, so nobody won." in replayed.stdout
