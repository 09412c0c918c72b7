"""The browser's audit, replay and Explain, on games with plans, time off and reassigned seats."""

import copy
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from domain.audit import audit
from tests.domain.audit.forger import first, resealed
from tests.service.web.auditing import claims, open_audit, serve_forged, signing_key, verdict
from tests.service.web.scenes import BOT, finish_by_api, move_by_api, sit_down
from tests.support.short_games import ONE_HAND

_SIGN = """async ([view, deed]) => (await import("/static/shell/signing.js")).sign(view, view.you, deed)"""


def own_turn(player, table):
    view = player.view(table)
    while not view["decision"]:
        view = player.view(table, f"after={view['n']}&wait=20")
    return view


def plan_the_hand(player, table, *, forced=False):
    """Passes, and then plans two tricks with any card of the hand. The browser's key signs the plan."""
    move_by_api(player, table)
    view = own_turn(player, table)
    plan = {"steps": [[{"type": "play", "card": card} for card in view["state"]["hand"]]] * 2, "forced": forced}
    signed = player.page.evaluate(_SIGN, [view, {"type": "plan", **plan}])
    player.api("PUT", f"/tables/{table}/plan", **plan, signed=signed)


@pytest.fixture
def planned(ann):
    table = sit_down(ann)
    plan_the_hand(ann, table, forced=True)
    finish_by_api(ann, table)
    return table


def test_planned_moves_are_counted_and_explained_and_are_no_bots(ann, planned):
    record, report = (ann.api("GET", f"/tables/{planned}/{part}") for part in ("record", "audit"))
    count = report["proof"]["seats"][0]["planned"]
    assert open_audit(ann, planned) == {}
    assert "plans" in claims(ann, "trusted")
    expect(verdict(ann)).to_contain_text(
        f"They made {count} moves. That no plan had been withdrawn rests on the server's"
    )
    expect(verdict(ann)).to_contain_text("of their 42 moves")
    expect(verdict(ann)).to_contain_text(f"did not sign {14 - count} of the 15")

    forced = next(entry for entry in record["entries"] if "plan" in entry and "step" not in entry)
    for entry, said in (first(record, step=1), "step 2 of 2"), (forced, "the only legal one"):
        ann.go(f"/tables/{planned}/replay?at={entry['n']}")
        expect(ann.stage).to_have_attribute("data-n", str(entry["n"]))
        expect(ann.page.locator(".controls .caption")).to_contain_text("Planned")
        ann.button("Explain").click()
        expect(ann.page.get_by_role("dialog")).to_contain_text(re.compile(f"{said}.*the plan is signed by your key"))


def test_a_forged_plan_fails_at_the_entry_where_kifu_verify_fails(ann, planned, server_data):
    honest = ann.api("GET", f"/tables/{planned}/record")
    second = first(honest, step=1)
    plan, n = second["plan"], second["n"]
    for fields in [
        {"step": 0},
        {"step": 2},
        {"plan": None},
        {"by": "timeout"},
        {"action": {"type": "pass", "cards": []}},
        {"signed": plan["signed"]},
        {"plan": plan | {"steps": [[second["action"]]], "seen": n - 1}, "step": 0},
        {"plan": plan | {"seen": n - 1, "signed": plan["signed"] | {"seen": n - 1}}, "step": 0},
    ]:
        record = copy.deepcopy(honest)
        record["entries"][n - 1] |= fields
        record = resealed(record, signing_key(server_data))
        serve_forged(ann, planned, record)
        assert open_audit(ann, planned)["signatures"] == audit(record).faults[0].n == n, fields


def test_a_seat_given_to_a_bot_after_the_last_join_leaves_the_deal_unproven(ann, bo):
    table = bo.api("POST", "/tables", game="hearts", seats=["open", "open", "open", BOT], options=ONE_HAND)["id"]
    bo.api("POST", f"/tables/{table}/seats", seat=1)
    ann.go(f"/tables/{table}")
    ann.button("Sit here").first.click()
    expect(ann.button("Sit here")).to_have_count(0)
    for seat in 1, 2:
        bo.api("PUT", f"/tables/{table}/seats/{seat}", seat=BOT)
    assert ann.has_turn()
    ann.api("POST", f"/tables/{table}/resign")
    assert open_audit(ann, table) == {}
    assert claims(ann, "trusted") == ["deal", "rules", "bots", "times"]


def test_time_off_is_shown_in_the_readers_own_time(ann):
    table = ann.api("POST", "/tables", game="hearts", options=ONE_HAND, clock={"per_move": 86400, "vacation": 5})["id"]
    ann.api("PUT", "/me/vacation", until=(datetime.now(UTC) + timedelta(days=2)).isoformat())
    move_by_api(ann, table)
    ann.api("POST", f"/tables/{table}/resign")
    record = ann.api("GET", f"/tables/{table}/record")
    assert open_audit(ann, table) == {}
    expect(verdict(ann)).to_contain_text("time off 1 time")

    ann.go(f"/tables/{table}/replay")
    ann.page.get_by_label("Go to a marked entry").select_option(str(first(record, type="vacation")["n"]))
    expect(ann.page.locator(".controls .caption")).to_contain_text(f"Time off {ann.name} is away until")
    expect(ann.page.locator("main")).not_to_contain_text(re.compile(r"\d\dT\d\d:"))
    ann.page.get_by_label("Position").fill(str(first(record, by="player")["n"]))
    expect(ann.page.locator(".caption .away")).to_contain_text(f"{ann.name} is away until")
    ann.button("Explain").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("That includes time off until")
