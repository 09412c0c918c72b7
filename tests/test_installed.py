"""Kifu and the example game, installed outside the checkout. Libraries come from the tests' own environment."""

import json
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.rig.kifu import ROOT
from benchmarks.rig.kifu import environment as environment_with
from benchmarks.rig.seeds import seeded_kifu
from benchmarks.rig.servers import program
from kifu import Client
from tests.service.web.conftest import OFFLINE
from tests.service.web.visitor import PATIENCE, Visitor
from tests.support.live import example_game, run, signed_up
from tests.support.programs import Kifu

CLOCK_SECONDS = 15
FIVE_LINES = """\
def choose(view):
    legal = view["decision"]["legal"]
    if legal[0]["type"] == "pass":
        return legal[-1]
    return min(legal, key=lambda action: "23456789TJQKA".index(action["card"][0]))
"""


@pytest.fixture
def repository(tmp_path):
    """A git repository of the working tree, as it stands."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard").stdout.splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *command, cwd=copy)
    return copy


class Environment:
    """A new virtual environment, with Kifu installed from `source`."""

    def __init__(self, folder, source):
        self.folder, home = folder, folder / "environment"
        self.python, self.command = home / "bin" / "python", home / "bin" / "kifu"
        run(sys.executable, "-m", "venv", "--without-pip", home)
        # A path in a .pth file adds the libraries, and not the checkout that their own .pth files point to.
        (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
        self.install("--no-deps", "--ignore-installed", source)
        imported = run(self.python, "-c", "import service; print(service.__file__)", cwd=folder).stdout
        assert Path(imported.strip()).is_relative_to(home)

    def pip(self, *arguments):
        run(self.python, "-m", "pip", *arguments, cwd=self.folder)

    def install(self, *arguments):
        self.pip("install", "--no-build-isolation", "--no-index", *arguments)

    def serve(self):
        return Kifu("serve", command=seeded_kifu(self.python), cwd=self.folder, data=self.folder / "data")

    def kifu(self, *arguments):
        return run(self.command, *arguments, cwd=self.folder).stdout

    def assert_plays_over_rest(self, server, game, **options):
        record = self.folder / f"{game}.json"
        assert "rank 1" in example_game(
            server.url, "--game", game, "--options", json.dumps(options), "--record", record
        )
        assert "VERIFIED" in self.kifu("verify", record)
        return record

    def assert_verifies(self, player, table):
        record = self.folder / f"{table}.json"
        record.write_text(json.dumps(player.api("GET", f"/tables/{table}/record")))
        assert "VERIFIED" in self.kifu("verify", record)

    def assert_serves_what_it_ships(self, server):
        self.assert_plays_over_rest(server, "hearts", start_score=1)
        assert httpx.get(f"{server.url}/openapi.yaml").text == (ROOT / "openapi.yaml").read_text(encoding="utf-8")
        assert "<script" in httpx.get(server.url).text
        assert "export" in httpx.get(f"{server.url}/static/games/hearts/game.js").text


@contextmanager
def in_a_browser(server, name):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)
        with closing(Visitor(browser, server.url, name)) as player:
            yield player
            assert player.errors == []


def test_kifu_installed_from_git_hosts_a_game_whose_record_verifies(tmp_path, repository):
    environment = Environment(tmp_path, f"git+{repository.as_uri()}")
    with environment.serve() as server:
        environment.assert_serves_what_it_ships(server)


def test_the_wheel_hosts_the_example_game_which_survives_being_uninstalled(tmp_path, repository):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
    environment = Environment(tmp_path, next((repository / "dist").glob("*.whl")))
    example = repository / "examples" / "liars-dice"
    environment.install(example)
    with environment.serve() as server:
        record = environment.assert_plays_over_rest(server, "liars-dice", dice=2, ones_wild=False)
        assert "Cups:" in environment.kifu("replay", record)

        with in_a_browser(server, "Ann") as ann, signed_up(server.url, "bo") as bo:
            environment.assert_verifies(ann, played_in_the_browser(ann))

            table = table_on_a_short_clock(ann, bo)
            path = f"/v1/tables/{table}"
            before = bo.get(path).json()
            server.stop()
            environment.pip("uninstall", "--yes", "liars-dice")
            server.start()
            overdue = time.monotonic() + CLOCK_SECONDS + 2
            refused = bo.get(path)
            assert (refused.status_code, refused.json()["code"]) == (503, "game_unavailable")
            assert "liars-dice" in refused.json()["detail"]
            expect(ann.page.locator("#unavailable")).to_contain_text("liars-dice is not installed")
            environment.assert_serves_what_it_ships(server)
            # An installed server has no clock to inject, and must itself run for longer than the seat had.
            time.sleep(max(0, overdue - time.monotonic()))

            server.stop()
            environment.install(example)
            server.start()
            after = bo.get(path).json()
            assert (after["state"], after["decision"]["legal"]) == (before["state"], before["decision"]["legal"])
            challenge = {"decision": before["decision"]["id"], "action": {"type": "challenge"}}
            assert bo.post(f"{path}/moves", json=challenge).json()["view"]["status"] == "finished"
            entries = bo.get(f"{path}/entries").json()["items"]
            assert [entry["by"] for entry in entries if entry["type"] == "moved"] == ["player", "player"]
            expect(ann.page.locator(".result")).to_contain_text("found no fault")
            expect(ann.page.locator("#unavailable")).to_be_empty()
            environment.assert_verifies(ann, table)


def test_a_five_line_bot_plays_offline_and_on_a_server_that_is_killed_and_every_record_verifies(tmp_path, repository):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=repository)
    installed = Environment(tmp_path, next((repository / "dist").glob("*.whl")))
    (tmp_path / "bot.py").write_text(FIVE_LINES)
    short = ["--option", "start_score=1"]
    offline = json.loads(installed.kifu("arena", "hearts", "bot.py", "random", "--deals", 200, *short, "--json"))
    assert (FIVE_LINES.count("\n"), offline["deals"], offline["games"]) == (5, 200, 800)

    with installed.serve() as server:
        settings = {"url": server.url, "client_data": tmp_path / "private"}
        token = run(installed.command, "new-bot", "five lines", cwd=tmp_path, settings=settings).stdout.strip()
        command = [
            installed.command,
            "bot",
            "bot.py",
            "--play",
            "hearts",
            "--games",
            "50",
            *short,
            "--max-tables",
            "20",
        ]
        variables = environment_with(settings | {"token": token})
        with subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE, text=True) as bot:
            try:
                next(line for line in bot.stdout if " rank " in line)
                server.kill()
                assert bot.poll() is None
                server.start()
                assert ("50 games finished, 50 verified." in bot.stdout.read(), bot.wait()) == (True, 0)
            finally:
                bot.kill()

        with Client(server.url, token, folder=tmp_path / "private") as client:
            tables, key = list(client.tables()), client.key
            (tmp_path / "export.json").write_text(json.dumps(list(client.records())))
            trusted = ["--key", *client.pinned_keys(), "--mine", key]
    reports = map(json.loads, installed.kifu("verify", "export.json", *trusted, "--json").splitlines())
    seats = {table["id"]: table["you"] for table in tables}
    proofs = {report["table"]: report["proof"] for report in reports if report["ok"]}
    assert (len(tables), proofs.keys(), set(seats.values())) == (50, seats.keys(), {0, 1, 2, 3})
    assert {
        (proof["deal"]["basis"], proof["seats"][seats[table]]["basis"], proof["bots"]["proven"])
        for table, proof in proofs.items()
    } == {("your_signature", "your_signatures", True)}


def played_in_the_browser(player):
    """Plays from the home page to the result, against the basic bot, and returns the table's id."""
    page = player.page
    player.go("/")
    page.get_by_role("listitem", name="Liar's Dice").get_by_role("link", name="New table").click()
    page.get_by_label("Seat 1", exact=True).select_option("Basic bot")
    page.get_by_role("spinbutton", name="Dice").fill("2")
    page.get_by_label("Ones wild").uncheck()
    player.button("Open the table").click()
    while player.has_turn():
        player.stage.get_by_role("radio").first.check()
        player.stage.get_by_role("button", name="Confirm").click()
    expect(page.locator(".result")).to_contain_text("found no fault")
    table = page.url.rsplit("/", 1)[1]
    assert player.view(table)["options"] == {"dice": 2, "ones_wild": False}
    return table


def table_on_a_short_clock(ann, bo):
    """Ann has bid, and watches in the browser. Bo forfeits if his time runs out."""
    clock = {"per_move": CLOCK_SECONDS, "on_timeout": "forfeit"}
    table = ann.open_table("liars-dice", ["me", "@bo"], options={"dice": 1}, clock=clock)
    expect(ann.page.locator(".waiting-room")).to_be_visible()
    bo.post(f"/v1/tables/{table}/seats").raise_for_status()
    bid = {"type": "bid", "count": 1, "face": 2}
    ann.api("POST", f"/tables/{table}/moves", decision=ann.view(table)["decision"]["id"], action=bid)
    return table
