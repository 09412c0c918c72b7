"""`kifu bot` and `kifu new-bot`, as real processes against a real server."""

import json
import signal
import stat

import pytest

from kifu import Client
from tests.examples.bad_network import BadNetwork
from tests.kifu.client.bot_account import FIRST_LEGAL, Account
from tests.support.live import unique_name
from tests.support.site import eventually

SHORT = ["--play", "hearts", "--option", "start_score=1"]


@pytest.fixture
def account(kifu, tmp_path):
    made = Account(kifu.url, tmp_path)
    with made.client:
        yield made


@pytest.fixture
def ann(kifu, tmp_path):
    with Client(kifu.url, folder=tmp_path / "ann") as client:
        client.sign_up(unique_name("Ann"))
        yield client


def invite(host, account, game="outlaws", **terms):
    return host.open_table(game, ["me", f"@{account.name}"], **terms)


def answer_to(host, table):
    return eventually(lambda: (kind := host.view(table)["seats"][1]["kind"]) != "kept" and kind)


def test_a_new_bots_account_is_marked_and_its_printed_token_can_only_play(account):
    (saved,) = (account.folder / "private").glob("*.token")
    assert (account.client.me()["bot"], account.client.me()["scope"]) == (True, "play")
    assert Client(account.client.url, saved.read_text()).me()["scope"] == "account"
    assert (stat.S_IMODE(saved.stat().st_mode), saved.read_text().strip() in account.signed_up.output) == (0o600, False)
    again = account.invoke("new-bot", account.name.upper())
    assert (again.exit_code, again.stdout, "name_taken" in again.stderr) == (1, "", True)


@pytest.mark.parametrize(
    ("code", "flags", "settings", "saying"),
    [
        (FIRST_LEGAL, [], {"token": " "}, "Put the bot's token in KIFU_TOKEN"),
        (FIRST_LEGAL, [], {"token": "wrong-secret"}, "does not accept the token in KIFU_TOKEN"),
        (FIRST_LEGAL, [], {"token": "Bearer wrong-secret"}, "Give the token alone"),
        (FIRST_LEGAL, [], {"url": "localhost"}, "address is like"),
        ("x = 1", [], {}, "no function named choose"),
        (FIRST_LEGAL, ["--games", 3], {}, "need --play"),
        (FIRST_LEGAL, ["--play", "chess"], {}, "Must be one of: hearts"),
        (FIRST_LEGAL, ["--play", "hearts", "--seats", 3], {}, "is for 4 seats"),
        (FIRST_LEGAL, ["--play", "hearts", "--against", "clever"], {}, "none of random, basic"),
        (FIRST_LEGAL, ["--play", "hearts", "--option", "start_score=0"], {}, "options.start_score"),
        (FIRST_LEGAL, ["--play", "hearts", "--server-key", "ab" * 32], {}, "is signed by the key"),
    ],
)
def test_a_mistake_is_one_clear_line(account, code, flags, settings, saying):
    done = account.invoke("bot", account.file(code), *flags, **settings)
    assert (done.exit_code > 0, "wrong-secret" in done.output) == (True, False)
    assert saying in done.stderr.splitlines()[-1]


def test_the_address_of_a_page_is_named_as_the_mistake(kifu, account):
    for command in (["bot", account.file(FIRST_LEGAL)], ["new-bot", "Other"]):
        done = account.invoke(*command, url=f"{kifu.url}/docs/")
        assert (done.exit_code, "not found under /docs. Give the server's own" in done.stderr) == (1, True)


def test_a_killed_run_goes_on_with_the_same_games_and_a_finished_one_begins_anew(account):
    flags = [*SHORT, "--games", 5, "--max-tables", 2, "--against", "Random", "--records", account.folder / "games"]
    with account.running(FIRST_LEGAL, *flags):
        eventually(lambda: " rank " in account.printed)
    assert len(account.statuses()) < 5
    assert account.run(FIRST_LEGAL, *flags) == 0, account.printed
    assert (account.statuses(), "5 games finished, 5 verified." in account.printed) == (["finished"] * 5, True)
    assert account.printed.count("deal proven, own moves proven, bots proven") == 5
    assert len(list(account.folder.glob("games/*.json"))) == 5
    assert account.run(FIRST_LEGAL, *flags) == 0
    assert account.statuses() == ["finished"] * 10


def test_lost_answers_open_no_extra_table_and_one_connection_waits(kifu, account):
    with BadNetwork(kifu, {}) as network:
        assert account.run(FIRST_LEGAL, *SHORT, "--games", 6, "--url", network.url) == 0, account.printed
    assert (account.statuses(), network.most_waiting) == (["finished"] * 6, 1)


def test_a_false_receipt_stops_the_bot(kifu, account):
    def falsify(answer):
        return answer | {"receipt": answer["receipt"] | {"hash": "ab" * 32}} if "view" in answer else answer

    with BadNetwork(kifu, {}, falsify) as network:
        assert account.run(FIRST_LEGAL, *SHORT, "--url", network.url) == 1
    assert "The server gave a bad receipt" in account.printed.splitlines()[-1]


FAILS_BY_SEAT = """
def choose(view):
    legal = view.pop("decision")["legal"]
    if view["you"] == 1:
        raise KeyError("no idea\\x1b[2J")
    if view["you"] == 2:
        return {"type": "play", "card": "2C"}
    return legal[0] if view["you"] == 0 else None
"""


def test_a_failure_is_shown_with_its_position_and_its_table_waits_for_the_mended_bot(account):
    assert account.run(FAILS_BY_SEAT, *SHORT, "--games", 5) == 1
    assert account.statuses() == ["finished"] * 2 + ["playing"] * 3
    for saying in ('bot.py", line 5, in choose', "KeyError", "(wrong_phase)", "Action: null", "3 games could not be"):
        assert account.printed.count(saying) == (2 if saying == "KeyError" else 1), account.printed
    for table in account.client.inbox():
        assert json.dumps(account.client.view(table)["state"]["hand"]) in account.printed
    assert ("\x1b" in account.printed, "kifu/client" in account.printed) == (False, False)
    assert account.run(FIRST_LEGAL, *SHORT, "--games", 5) == 0
    assert account.statuses() == ["finished"] * 5


def test_a_failing_bot_can_be_told_to_resign(account):
    assert account.run("def choose(view):\n    exit()", *SHORT, "--on-error", "resign") == 1
    assert [table["result"]["reason"] for table in account.client.tables()] == ["resigned"]


HANGS_IN_SEAT_0 = """
import threading

tables = set()

def choose(view, feed):
    tables.add(view["id"])
    assert tables == {view["id"]}
    if view["you"] == 0:
        threading.Event().wait()
    assert [entry["n"] for entry in feed] == list(range(1, view["n"] + 1))
    feed.clear()
    return view["decision"]["legal"][0]
"""


def test_each_table_has_its_own_variables_and_feed_one_that_hangs_stops_no_other_and_ctrl_c_is_clean(account):
    with account.running(HANGS_IN_SEAT_0, *SHORT, "--games", 3) as process:
        eventually(lambda: account.printed.count(" rank ") == 2)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert ("Traceback" in account.printed, account.printed.splitlines()[-1][:8]) == (False, "Stopped.")


def test_by_default_it_plays_unrated_invitations_and_declines_rated_ones(account, ann):
    early = invite(ann, account, options={"max_turns": 4})
    with account.running(FIRST_LEGAL):
        assert answer_to(ann, invite(ann, account, rated=True)) == "closed"
        assert ann.play(early, lambda view: view["decision"]["legal"][0])["status"] == "finished"
        eventually(lambda: "verified: deal proven, own moves proven" in account.printed)
    assert "Accepting unrated tables of any game, from anyone, up to 100 at once" in account.printed
    assert "declined: it is rated" in account.printed


def test_the_flags_change_the_rule_and_an_invitation_past_a_limit_waits(kifu, account, ann):
    name = ann.me()["name"].upper()
    flags = ["--accept-game", "OUTLAWS", "--accept-from", f"@{name}", "--accept-rated", "--max-from-one", 1]
    with account.running(FIRST_LEGAL, *flags), Client(kifu.url, folder=account.folder / "bo") as bo:
        bo.sign_up(unique_name("Bo"))
        first = invite(ann, account, rated=True)
        assert answer_to(ann, first) == "player"
        second = invite(ann, account)
        assert answer_to(ann, invite(ann, account, "nile")) == answer_to(bo, invite(bo, account)) == "closed"
        assert ann.view(second)["status"] == "waiting"
        ann.resign(first)
        assert answer_to(ann, second) == "player"


def test_a_table_that_its_rival_declines_is_cancelled_and_invitations_can_be_left_alone(account, ann):
    invited = invite(ann, account)
    flags = ["--play", "outlaws", "--against", f"@{ann.me()['name']}", "--ignore-invitations"]
    with account.running(FIRST_LEGAL, *flags) as process:
        ann.leave(eventually(lambda: next((table for table in ann.tables() if table["invited"]), None)))
        assert (process.wait(60), "1 cancelled." in account.printed) == (0, True)
    assert ann.view(invited)["seats"][1]["kind"] == "kept"
