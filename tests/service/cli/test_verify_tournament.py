"""`kifu verify` on a tournament's download, honest and forged. A forger who signs again holds the server's key."""

import json
from copy import deepcopy
from functools import partial
from types import SimpleNamespace

import pytest
import rfc8785

from domain.receipts import SigningKey
from service.settings import Settings
from tests.domain.audit.forger import faults, first, later, resealed
from tests.support.disputes import overrule
from tests.support.site import PEOPLE, Site
from tests.support.tournaments import Cup, sit


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A league of five with byes, a ruling at its first table, and a walkover at its last."""
    with Site(Settings(tmp_path_factory.mktemp("league"))) as site:
        cup, other = Cup(site, PEOPLE[:5], clock={"per_move": 60}).start(), Cup(site, PEOPLE[:2]).start()
        *decided, last = cup.tables()
        for table in [*decided, *other.tables()]:
            cup.decide(table)
        sit(last, last.people[0])
        site.pass_time(60)
        site.work()
        overrule(decided[0], "void")
        record = cup.record()
        key = site.service.operations.keys.signer(record["key"])
        return SimpleNamespace(record=record, view=cup.view(), key=key, foreign=other.record()["records"][0])


@pytest.fixture
def verify(kifu):
    return partial(kifu, "verify")


def signed(record, key):
    stated = {name: record[name] for name in record.keys() - {"format", "name", "names", "records", "signature"}}
    return record | {"signature": key.signature(b"kifu-tournament/1:" + rfc8785.dumps(stated))}


def failed(result):
    assert result.exit_code == 1, result.output
    return {check["name"] for check in json.loads(result.stdout)["checks"] if check["faults"]}


def test_an_honest_download_gives_the_standings_that_the_server_shows(played, verify):
    assert signed(played.record, played.key) == played.record
    report = json.loads(verify(played.record, "--json", "--key", played.key.public).stdout)
    assert report["ok"]
    assert report["standings"] == [
        {name: row[name] for name in ("player", "rank", "points", "tie_break", "wins")}
        for row in played.view["standings"]
    ]
    printed = verify(played.record)
    assert printed.exit_code == 0
    for words in "VERIFIED", "Key: NOT CHECKED", "had a bye", "did not play, and ranks last", "ruling 1 is void":
        assert words in printed.output


def test_one_table_can_be_taken_from_it(played, verify):
    table = played.record["records"][-1]["table"]
    assert "walkover at entry 3" in verify(played.record, "--table", table).output
    assert verify(played.record, "--table", table, "--explain", "3").exit_code == 0


def drop_a_record(record, played):
    del record["records"][3]


def double_a_record(record, played):
    record["records"].append(record["records"][0])


def swap_in_another_tournaments_record(record, played):
    record["records"][1] = played.foreign


def swap_two_records(record, played):
    one, other = record["records"][1:3]
    one["table"], other["table"] = other["table"], one["table"]


def drop_a_ruling(record, played):
    del record["records"][0]["rulings"]


def change_points(record, played):
    record["standings"][-1]["points"] += 2


def swap_places(record, played):
    top, bottom = record["standings"][0], record["standings"][-1]
    top["player"], bottom["player"] = bottom["player"], top["player"]


def invent_a_bye(record, played):
    record["rounds"][0]["byes"].append(record["rounds"][0]["tables"][0]["players"][0])


def turn_a_table_into_byes(record, played):
    record["rounds"][0]["byes"] += record["rounds"][0]["tables"].pop()["players"]
    del record["records"][1]


def hide_a_walkover(record, played):
    record["rounds"][-1]["tables"][-1]["walkovers"] = []


def drop_a_round(record, played):
    del record["rounds"][-1], record["records"][-2:]


def change_who_sat_where(record, played):
    record["rounds"][1]["tables"][0]["players"].reverse()


@pytest.mark.parametrize(
    ("forge", "check"),
    [
        (drop_a_record, "records"),
        (double_a_record, "records"),
        (swap_in_another_tournaments_record, "records"),
        (swap_two_records, "records"),
        (drop_a_ruling, "records"),
        (change_points, "standings"),
        (swap_places, "standings"),
        (invent_a_bye, "rounds"),
        (turn_a_table_into_byes, "rounds"),
        (hide_a_walkover, "records"),
        (drop_a_round, "rounds"),
        (change_who_sat_where, "records"),
    ],
)
def test_a_forgery_fails_even_if_the_server_signs_it(played, verify, forge, check):
    record = deepcopy(played.record)
    forge(record, played)
    resigned = signed(record, played.key)
    assert failed(verify(record, "--json")) == {check} | ({"signature"} if resigned != record else set())
    assert failed(verify(resigned, "--json")) == {check}
    assert verify(resigned).output.startswith("FAILED")


def test_another_key_cannot_sign_for_the_tables(played, verify):
    key = SigningKey(bytes(32))
    assert failed(verify(signed(played.record | {"key": key.public}, key), "--json")) == {"records"}
    assert "signature" in failed(verify(played.record, "--json", "--key", key.public))


@pytest.mark.parametrize(
    "change", [{"format": "kifu-tournament/2"}, {"records": None}, {"rounds": 3}, {"tournament": "x"}, {"at": "\ud800"}]
)
def test_a_file_that_cannot_be_read_is_no_forgery(played, verify, change):
    assert verify(played.record | change).exit_code == 2


def test_a_walkover_that_is_early_or_takes_a_held_seat_or_brings_a_strong_bot_fails_its_tables_audit(played):
    def forged(**change):
        record = deepcopy(played.record["records"][-1])
        first(record, type="assigned").update(change)
        return faults(resealed(record, played.key))

    assert forged() == {}
    assert forged(at=later(played.record["records"][-1]["entries"][0]["at"], 59))["clocks"] == 3
    assert forged(seat=0)["chain"] == 3
    assert forged(to={"kind": "bot", "level": "strong"})["chain"] == 3
