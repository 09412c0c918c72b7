"""The client does all that a player can do over REST."""

import csv
import io
import json
import shlex
from datetime import UTC, datetime
from itertools import islice

import pytest
import yaml
from click.testing import CliRunner

from benchmarks.rig.kifu import ROOT
from kifu.client import MoveRow, move_rows
from service.cli import main
from tests.kifu.client.moderation_story import block_report_and_moderate
from tests.kifu.client.tournament_story import run_a_tournament
from tests.kifu.client.wire import refusal
from tests.support.push_receiver import PushReceiver
from tests.support.receiver import Receiver
from tests.support.short_games import ONE_HAND

FOR_OPERATING = {"get_description", "get_health", "get_readiness", "get_metrics"}
UNSAFE_TO_REPEAT = {
    *("sign_in", "add_token", "add_webhook", "assign_seat", "send_test_push", "send_test_mail", "send_test_to_webhook"),
    *("set_email", "confirm_email", "ask_for_password_reset", "reset_password", "rule_on_dispute", "void_table"),
    *("remove_line", "mute_player", "unmute_player", "suspend_player", "unsuspend_player"),
    *("rename_player", "rename_tournament"),
}


def ids(tables):
    return [table["id"] for table in tables]


def manage_an_account(wire):
    ann = wire.client()
    ann.sign_up("Ann", "first password")
    assert ann.change_me(name="Anne", bot=True) | {"name": "Anne", "bot": True} == ann.me()
    made = ann.add_token("bot")
    assert refusal(wire.client(made["token"]).add_token) == (403, "forbidden")
    ann.revoke_token(made)
    phone = wire.client()
    phone.sign_in("anne", "first password", label="phone")
    assert sorted((token["label"], token["current"]) for token in phone.tokens()) == [("", False), ("phone", True)]
    phone.delete_me()
    assert refusal(ann.me) == (401, "unauthenticated")


def manage_webhooks_and_push(wire):
    bo = wire.player("Bo")
    with Receiver() as room, PushReceiver() as phone:
        hook = bo.add_webhook(room.url, events=["table.turn"], format="slack")
        assert bo.subscribe_to_push(phone.subscription) == bo.push_subscription()
        bo.send_test_to_webhook(hook)
        bo.send_test_push()
        wire.site.work()
        assert (len(room.received), len(phone.messages)) == (1, 1)
    bo.switch_webhook(hook, enabled=False)
    assert [(each["events"], each["format"], each["enabled"]) for each in bo.webhooks()] == [
        (["table.turn"], "slack", False)
    ]
    bo.delete_webhook(hook)
    bo.unsubscribe_from_push()
    assert (list(bo.webhooks()), refusal(bo.push_subscription)) == ([], (404, "not_found"))


def manage_mail(wire, mail):
    def last_mail():
        wire.site.work()
        return mail.received[-1]

    gus, address = wire.player("Gus"), "gus@players.example"
    assert (gus.notices_offered()["email"], gus.set_email(address)["pending"]["address"]) == (True, address)
    assert gus.confirm_email(last_mail().code)["address"] == address
    gus.send_test_mail()
    wire.client().unsubscribe_from_mail(last_mail().message["List-Unsubscribe"].strip("<> ").rpartition("/")[2])
    assert (gus.email()["enabled"], gus.switch_email(enabled=True)["enabled"]) == (False, True)
    elsewhere = wire.client()
    elsewhere.ask_for_password_reset(address)
    elsewhere.reset_password(last_mail().code, "a new password")
    elsewhere.delete_email()
    assert (elsewhere.email()["address"], refusal(gus.me)) == (None, (401, "unauthenticated"))


def refill_seats(wire):
    cy, di = wire.player("Cy"), wire.player("Di")
    table = cy.open_table("Outlaws", ["open", "@di"], visibility="public")
    assert ids(wire.client().lobby(game="outlaws", status="waiting")) == ids(di.tables()) == [table["id"]]
    di.leave(table)
    assert [seat["kind"] for seat in cy.fill_seat(table, 1, "me")["seats"]] == ["open", "player"]
    assert len(cy.view(table)["seed"]) == 32
    assert cy.cancel(table)["status"] == "cancelled"
    assert cy.verify(table).ok


def play_and_dispute(wire):
    ed, flo = wire.player("Ed"), wire.player("Flo")
    table = ed.open_table("outlaws", ["me", "@flo"], rated=True, clock={"per_move": 86_400, "vacation": 3})
    view = flo.join(table)
    assert ids(flo.inbox()) == ids(islice(flo.changes(), 1)) == [table["id"]]
    flo.mark_shown(view)
    ed.say(table, "好 <b>")
    assert [line["text"] for line in flo.chat(table)] == ["好 <b>"]

    away = ed.start_vacation(datetime(2027, 1, 6, tzinfo=UTC))
    assert (away["until"], ed.vacation(), ed.end_vacation()["until"]) == ("2027-01-06T00:00:00.000Z", away, None)
    line_up = view["decision"]["legal"][0]
    assert flo.set_plan(view, [[line_up], [line_up]], forced=True) == flo.plan(table)
    assert flo.delete_plan(table) == {"steps": [], "forced": False}
    view = ed.view(table)
    ed.move(view, view["decision"]["legal"][0])
    assert ed.resign(table)["result"]["ranks"] == [2, 1]

    moves = [entry for entry in flo.feed(table) if entry["type"] == "moved"]
    assert [entry["by"] for entry in moves] == ["plan", "player"]
    assert flo.explanation(table, moves[0]["n"])["action"] == line_up
    assert [seat.proven for seat in ed.verify(table).proof.seats] == [True, False]
    assert [seat.proven for seat in flo.verify(table).proof.seats] == [False, True]
    assert (flo.server_audit(table)["ok"], list(flo.records())) == (True, [flo.record(table)])
    assert [row["name"] for row in flo.leaderboard("outlaws")] == ["Flo", "Ed"]
    assert [game["rank"] for game in (*ed.ratings(), *ed.ratings(flo.player, game="outlaws"))] == [2, 1]

    dispute = ed.file_dispute(table, "Unfair.", n=2)
    assert ed.dispute(dispute)["receipts"] == len(ed.receipts(table)) == 4
    assert ids(flo.table_disputes(table)) == [dispute["id"]]
    assert refusal(list, ed.disputes()) == refusal(ed.rule, dispute, "void", "Mine.") == (403, "forbidden")

    assert flo.offered_rematch(table) is None
    offer = ed.rematch(table)
    assert flo.offered_rematch(table)["id"] == offer["id"]
    assert flo.rematch(table)["status"] == "playing"


@pytest.mark.parametrize("answers_lost", [False, True])
def test_the_client_makes_every_request_of_the_api(wire, mail, answers_lost):
    wire.loses_first_answer = lambda operation: answers_lost and operation not in UNSAFE_TO_REPEAT
    manage_mail(wire, mail)
    for story in (
        manage_an_account,
        manage_webhooks_and_push,
        refill_seats,
        play_and_dispute,
        block_report_and_moderate,
        run_a_tournament,
    ):
        story(wire)
    assert wire.client().game("Hearts")["seats"] == [4]
    assert wire.client().game_length("hearts", people=1, options=ONE_HAND)["minutes"] < 10
    paths = yaml.load((ROOT / "openapi.yaml").read_bytes(), yaml.CSafeLoader)["paths"]
    operations = {each["operationId"] for path in paths.values() for each in path.values() if "operationId" in each}
    assert operations - wire.operations == FOR_OPERATING


def test_a_list_goes_on_past_its_first_page(wire):
    ann = wire.player("Ann")
    opened = [ann.open_table("outlaws", ["open", "open"]) for _ in range(105)]
    assert sorted(ids(ann.tables())) == sorted(ids(opened))
    assert len(wire.sent("GET", "/me/tables")) > 1


def test_an_action_is_signed_in_its_stored_form_however_it_is_typed(wire):
    ann = wire.player("Ann")
    view = ann.open_table("hearts")
    cards = view["decision"]["legal"][0]["cards"]
    after = ann.move(view, {"type": "PASS", "cards": tuple(card.lower() for card in reversed(cards))})
    assert after["state"]["passed"] == cards


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ({"type": "play", "card": "2C"}, (422, "wrong_phase")),
        ({"type": "play", "card": "2X"}, (400, "malformed")),
        ({"type": object()}, (400, "malformed")),
        (None, (400, "malformed")),
    ],
)
def test_a_bad_action_is_refused_with_its_code(wire, action, expected):
    ann = wire.player("Ann")
    assert refusal(ann.move, ann.open_table("hearts"), action) == expected


@pytest.mark.parametrize("typed", ["..", "", "a/b", "x?wait=1"])
def test_an_id_cannot_address_something_else(wire, typed):
    ann = wire.player("Ann")
    with pytest.raises(ValueError, match="is no id"):
        ann.revoke_token(typed)
    assert ann.me()["name"] == "Ann"


def test_the_command_that_comes_with_a_saved_record_proves_it(wire, tmp_path):
    ann = wire.player("Ann")
    table = wire.play_out(ann, table=ann.open_table("hearts", options=ONE_HAND))
    _, *command = shlex.split(ann.save_record(table, tmp_path / "my game.json"))
    proof = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)["proof"]
    assert (proof["key"], proof["deal"]["basis"], proof["seats"][0]["proven"]) == ("named", "your_signature", True)


def test_each_move_is_a_row_and_the_filters_choose_the_games(wire):
    ann = wire.player("Ann")
    ann.resign(ann.open_table("outlaws"))
    wire.site.pass_time(3600)
    table = ann.open_table("hearts", ["bot:random", "me", "open", "bot:basic"], options=ONE_HAND)
    ann.fill_seat(table, 2, "bot:basic")
    wire.site.pass_time(7)
    result = ann.view(wire.play_out(ann, table=table))["result"]

    rows, between = ann.move_rows(game="hearts"), datetime(2027, 1, 5, 10, 30, tzinfo=UTC)
    assert rows == ann.move_rows(since=between) == move_rows([ann.record(table)])
    assert [record["entries"][0]["game"] for record in ann.records(until=between)] == ["outlaws"]
    assert (len(rows), {tuple(row) for row in rows}) == (56, {tuple(MoveRow.__annotations__)})
    assert {(row["seat"], row["level"], row["player"], row["by"]) for row in rows} == {
        (0, "random", None, "bot"),
        (1, None, ann.player, "player"),
        (2, "basic", None, "bot"),
        (3, "basic", None, "bot"),
    }
    first = next(row for row in rows if row["name"] == "Ann")
    assert (first["type"], first["seconds"], first["at"]) == ("pass", 7, datetime(2027, 1, 5, 11, 0, 7, tzinfo=UTC))
    assert (first["rank"], first["score"]) == (result["ranks"][1], result["scores"][1])
    seen = ann.view(table, at=first["decision"], seat=first["seat"])
    assert json.loads(first["action"]) in seen["decision"]["legal"]
    csv.DictWriter(io.StringIO(), first).writerows(rows)


def test_a_move_on_something_else_than_a_view_says_how_to_get_one(wire):
    ann = wire.player("Ann")
    view = ann.open_table("hearts")
    for table in (view["id"], next(ann.inbox())):
        with pytest.raises(TypeError, match=r"client\.view\(table\)"):
            ann.move(table, view["decision"]["legal"][0])
