"""What the first lines of `kifu verify` call proven, and what they leave to someone's word."""

import re

import pytest
import rfc8785
from nacl.signing import SigningKey

from tests.domain.audit.forger import changed, first
from tests.domain.audit.games import eventful_record, quiet_record
from tests.service.cli.kit import BOSS
from tests.support.disputes import overrule, won_by_first
from tests.support.site import ok

DEVICE, OTHER_DEVICE = SigningKey(bytes(32)), SigningKey(bytes([1] * 32))
MINE, OTHER = (bytes(key.verify_key).hex() for key in (DEVICE, OTHER_DEVICE))


def standings(result):
    return dict(re.findall(r"^  (Key|Deal|Seat \d|Bots|Times) +(\S+(?: word)?)  ", result.stdout, re.MULTILINE))


def signed(key, view, deed):
    if key is None:
        return {}
    claim = {"table": view["id"], "seat": 0, "seen": view["receipt"]["hash"], "does": deed}
    signature = key.sign(b"kifu-player/1:" + rfc8785.dumps(claim)).signature.hex()
    return {"signed": {"seen": view["n"], "key": bytes(key.verify_key).hex(), "signature": signature}}


def short_game(site, join_key=DEVICE, move_key=DEVICE, bot="bot:basic"):
    """Ann joins, passes three cards, as the bots do, and resigns. The table keeps the answers that she got."""
    table = site.open(["ann", bot, "bot:basic", "bot:basic"])
    (ann,) = table.people
    table.before = table.view(ann)
    deed = {"type": "join", "player": ann.id, "seed": "fresh"}
    join = {"seat": 0, "seed": "fresh"} | signed(join_key, table.before, deed)
    table.joined = view = ok(ann.post(f"{table.path}/seats", join))
    move = table.some_move(ann)
    ok(table.move(ann, move | signed(move_key, view, {"type": "move", **move})))
    table.step()
    ok(ann.post(f"{table.path}/resign", signed(join_key, table.view(ann), {"type": "resign"})))
    return table


def test_signatures_prove_the_deal_and_the_moves_only_to_the_holder_of_the_key(site, kifu):
    record = short_game(site).record()
    assert standings(kifu("verify", record)) == {
        "Key": "file's word",
        "Deal": "conditional",
        "Seat 0": "conditional",
        "Bots": "proven",
        "Times": "server's word",
    }
    result = kifu("verify", record, "--mine", MINE.upper(), "--key", record["seal"]["key"])
    assert [subject for subject, standing in standings(result).items() if standing != "proven"] == ["Times"]
    assert (result.exit_code, f"{MINE} signed 3 entries" in result.stdout) == (0, True)


def test_a_move_from_another_device_fails_without_being_called_a_forgery_until_that_key_is_named(site, kifu):
    record = short_game(site, move_key=OTHER_DEVICE).record()
    result = kifu("verify", record, "--mine", MINE)
    assert (result.exit_code, standings(result)["Seat 0"], standings(result)["Deal"]) == (1, "server's word", "proven")
    assert "Not signed by you: entry 4, from another device, an unsigned client or the operator" in result.stdout
    assert standings(kifu("verify", record, "--mine", MINE, "--mine", OTHER))["Seat 0"] == "proven"
    told = kifu("verify", record, "--mine", MINE, "--explain", 4).stdout
    assert "Signed:  yes, on a view of the table at entry 3" in told
    assert f"{OTHER}, not one of yours, and not the one that signed the seat's join" in told


def test_an_unsigned_player_proves_the_deal_with_both_answers_and_the_seed_that_they_sent(site, kifu):
    table = short_game(site, None, None)
    verify, both = ("verify", table.record()), ("--receipt", table.before, "--receipt", table.joined)
    assert {standings(kifu(*verify, *given))["Deal"] for given in ((), both[:2], both[2:])} == {"server's word"}
    assert 'proven         If "fresh" is the seed that you sent' in kifu(*verify, *both).stdout
    assert "proven         Your receipts show" in kifu(*verify, *both, "--seed", "fresh").stdout
    swapped = kifu(*verify, *both, "--seed", "what I sent")
    assert (swapped.exit_code, standings(swapped), "stored another seed" in swapped.stdout) == (1, {}, True)
    assert 'No join has your seed "refused"' in kifu(*verify, *both, "--seed", "fresh", "--seed", "refused").stdout
    assert "Signed:  no" in kifu(*verify, "--explain", 4).stdout


def test_a_strong_bot_is_run_again_for_bots_all_and_for_its_own_explanation(site, kifu):
    record = short_game(site, bot="bot:strong").record()
    move = first(record, by="bot", seat=1)
    assert "2 of 3 moves made again. Not checked: 1 by a strong bot" in kifu("verify", record).stdout
    assert standings(kifu("verify", record, "--bots", "ALL"))["Bots"] == "proven"
    told = kifu("verify", record, "--explain", move["n"]).stdout
    assert f"{move['bot']}, which, run again on what this seat could see, makes the same move" in told


def test_timeouts_are_counted_beside_a_seats_moves_and_a_failure_proves_nothing(kifu):
    record = eventful_record(BOSS)
    assert "On the server's word: 1 timeout" in kifu("verify", record).stdout
    assert standings(kifu("verify", changed(record, 15, by="bot"))) == {}


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_two_histories_of_one_table_fail_though_each_holds_alone(kifu, flags):
    record, other = quiet_record(BOSS), changed(quiet_record(BOSS), 1, rated=True)
    assert [kifu("verify", *flags, *given).exit_code for given in ([other], [record, record])] == [0, 0]
    result = kifu("verify", *flags, record, other)
    assert (result.exit_code, "TWO HISTORIES: 4.json and 5.json differ from entry 1" in result.output) == (1, True)


def test_the_ruling_in_force_is_the_last_that_is_no_dismissal(site, kifu):
    table = won_by_first(site, "ann", "bo")
    overrule(table, "dismissed")
    assert "No ruling is in force" in kifu("verify", table.record()).stdout
    overrule(table, "void")
    overrule(table, "dismissed")
    verdict, _, rest = kifu("verify", table.record()).stdout.partition("\n\n")
    assert re.search(r"Ruling 2 is in force, .*: the game is void\.$", verdict)
    assert re.findall(r"Ruling (\d).* In force", rest) == ["2"]
