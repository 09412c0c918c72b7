"""The audit, replay and disputes pages: on the narrowest phone, for an operator, and at a damaged table."""

import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible, assert_fits_and_is_accessible
from tests.service.web.playthrough import NARROW_PHONE
from tests.service.web.scenes import BOT, finished_game, resigned_game, sit_down

_TOO_SMALL_OR_WIDE = """() => [...document.querySelectorAll("main *, dialog *")]
  .filter((element) => element.checkVisibility() && !element.closest(".stage, .unseen"))
  .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
  .filter((element) =>
    parseFloat(getComputedStyle(element).fontSize) < 11 || element.getBoundingClientRect().right > innerWidth)
  .map((element) => element.outerHTML)"""


def assert_usable(page):
    assert page.evaluate(_TOO_SMALL_OR_WIDE) == []
    assert_fits_and_is_accessible(page)


@pytest.fixture
def judge(operators):
    return operators("Judge", viewport=NARROW_PHONE)


def disputed(player, table):
    player.api("POST", f"/tables/{table}/disputes", reason=f"About {table}")
    return f"About {table}"


def test_the_replay_and_the_audit_are_usable_on_the_narrowest_phone(visitors):
    ann = visitors("Ann", viewport=NARROW_PHONE)
    table = finished_game(ann)["id"]
    disputed(ann, table)
    ann.go(f"/tables/{table}/replay?at=20")
    expect(ann.page.locator(".plot")).to_be_visible()
    assert_usable(ann.page)
    ann.button("Explain").press("Enter")
    expect(ann.page.get_by_role("dialog")).to_be_visible()
    assert_usable(ann.page)
    ann.page.keyboard.press("Escape")
    expect(ann.button("Explain")).to_be_focused()
    ann.page.get_by_role("link", name="Dispute this").press("Enter")
    expect(ann.page.get_by_label("What went wrong?")).to_be_focused()
    assert_usable(ann.page)


def test_an_operator_sees_who_played_and_cannot_rule_on_their_own_game(judge, ann, bo):
    rated = ann.api("POST", "/tables", game="outlaws", seats=["me", f"@{bo.name}"], rated=True)["id"]
    bo.api("POST", f"/tables/{rated}/seats")
    bo.api("POST", f"/tables/{rated}/resign")
    reasons = disputed(ann, rated), disputed(judge, resigned_game(judge))
    judge.go("/disputes")
    theirs, own = (judge.page.locator(".dispute", has_text=reason) for reason in reasons)
    expect(theirs.locator(".about")).to_have_text(f"Outlaws against \u2068{bo.name}\u2069 Rated")
    expect(own.locator(".about")).to_contain_text("Basic bot 3\u2069 Not rated")
    expect(own).to_contain_text("another operator must rule")
    expect(own.get_by_role("button")).to_have_count(0)
    assert_usable(judge.page)

    theirs.get_by_role("button", name="Rule").press("Enter")
    dialog = judge.page.get_by_role("dialog")
    dialog.get_by_label("Verdict").select_option("replaced")
    dialog.get_by_label(f"Rank of {ann.name}").fill("2")
    dialog.get_by_label("Reason").fill("Both second")
    judge.button("Record the ruling").click()
    expect(dialog.get_by_label(f"Rank of {ann.name}")).to_have_accessible_description(
        "A rank is 1 more than the number of seats ahead, as in [1, 1]."
    )
    assert_usable(judge.page)


def test_an_operator_is_not_offered_a_ruling_in_a_tournament_of_their_own(judge, ann, bo):
    reasons = []
    for organiser in judge, ann:
        path = f"/tournaments/{organiser.api('POST', '/tournaments', name='Cup', game='outlaws', rounds=1)['id']}"
        for player in ann, bo:
            player.api("POST", f"{path}/players")
        (table,) = organiser.api("POST", f"{path}/start")["tables"]
        for player, act in (ann, "seats"), (bo, "seats"), (bo, "resign"):
            player.api("POST", f"/tables/{table['id']}/{act}")
        reasons.append(disputed(ann, table["id"]))
    judge.go("/disputes")
    own, theirs = (judge.page.locator(".dispute", has_text=reason) for reason in reasons)
    expect(own).to_contain_text("You organise or play in this table's tournament")
    expect(own.get_by_role("button")).to_have_count(0)
    expect(theirs.get_by_role("button")).to_have_text("Rule")


@pytest.mark.parametrize("over", [True, False])
def test_a_table_that_cannot_be_shown_can_be_disputed(ann, over):
    table = resigned_game(ann) if over else ann.api("POST", "/tables", game="outlaws", seats=["me", BOT])["id"]
    problem = {"status": 500, "code": "table_damaged", "detail": "This table's stored entries were changed or lost."}
    ann.page.route(f"**/v1/tables/{table}", lambda route: route.fulfill(status=500, json=problem))
    ann.go(f"/tables/{table}/audit")
    ann.page.get_by_label("What went wrong?").fill("It is gone.")
    ann.button("File the dispute").click()
    expect(ann.page.locator(".dispute")).to_contain_text("It is gone.")
    expect(ann.page.get_by_role("region", name="Checked by the server")).to_have_count(int(over))


@pytest.mark.parametrize("page", ["", "/audit"])
def test_a_running_table_that_is_damaged_is_disputed_with_every_receipt(ann, page):
    table = sit_down(ann)
    ann.page.goto("about:blank")
    problem = {"status": 500, "code": "table_damaged", "detail": "This table's stored entries were changed or lost."}
    ann.page.route(f"**/v1/tables/{table}", lambda route: route.fulfill(status=500, json=problem))
    ann.go(f"/tables/{table}{page}")
    ann.page.get_by_label("What went wrong?").fill("I was winning.")
    assert_accessible(ann.page)
    with ann.page.expect_request(lambda request: request.method == "POST" and "/disputes" in request.url) as filing:
        ann.button("File the dispute").click()
    assert any("join" in receipt for receipt in filing.value.post_data_json["receipts"])
    expect(ann.notice).to_contain_text("Your dispute is filed")
    assert len(ann.api("GET", f"/tables/{table}/disputes")["items"]) == 1
