"""What every page has: the header, the count of what waits, the notice of a start, and safe navigation."""

import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.playthrough import NARROW_PHONE, assert_in_view
from tests.service.web.scenes import invite
from tests.service.web.visitor import LAPTOP, SMALL_PHONE


def play_the_bots(player):
    player.page.get_by_role("listitem", name="Hearts", exact=True).get_by_role("button", name="Play the bots").click()


def test_the_header_and_the_title_count_what_waits_at_other_tables(ann, bo):
    first, second = (ann.api("POST", "/tables", game="hearts")["id"] for _ in range(2))
    ann.go("/leaderboards/hearts")
    invite(bo, ann)
    expect(ann.page).to_have_title("(3) Leaderboard · Hearts · Kifu")
    expect(ann.page.locator(".count")).to_contain_text(["2 turns", "1 invite"])
    ann.go(f"/tables/{first}")
    expect(ann.page).to_have_title("(2) Your turn · Hearts · Kifu")
    ann.api("POST", f"/tables/{second}/resign")
    expect(ann.page.locator(".count")).to_have_text(["1 invite waiting for you"])


def test_one_connection_follows_the_tables_from_page_to_page(ann):
    with ann.page.expect_request("**/me/changes?*wait=25*"):
        ann.go("/leaderboards")
    asked = []
    ann.page.on("request", lambda request: asked.append(request.url))
    for address, heading in ("/", "My tables"), ("/account", "Account"), ("/", "My tables"):
        ann.go(address)
        expect(ann.page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    assert [url for url in asked if "/me/changes" in url] == []


def test_a_game_that_starts_is_announced_on_another_page(ann, bo):
    table = invite(ann, bo)
    with ann.page.expect_request("**/me/changes?*wait=25*"):
        ann.go("/leaderboards")
    bo.api("POST", f"/tables/{table}/seats")
    notice = ann.page.locator("#started")
    expect(notice).to_contain_text(f"Your game of Hearts has started, with {bo.name}.")
    assert_accessible(ann.page)
    for size in NARROW_PHONE, SMALL_PHONE, LAPTOP:
        ann.page.set_viewport_size(size)
        assert_in_view(notice)
        header = ann.page.locator(".masthead").bounding_box()
        assert notice.bounding_box()["y"] >= header["y"] + header["height"]
    notice.get_by_role("link").click()
    assert ann.has_turn()
    expect(notice).to_be_empty()


def test_at_a_table_on_a_phone_the_notice_of_a_start_takes_the_place_of_the_header(visitors):
    ann, bo = visitors("Ann", viewport=NARROW_PHONE), visitors("Bo " * 10 + "Bo")
    table = invite(ann, bo)
    ann.page.clock.install()
    with ann.page.expect_request("**/me/changes?*wait=25*"):
        ann.open_table("boss")
    assert ann.has_turn()
    bo.api("POST", f"/tables/{table}/seats")
    notice = ann.page.locator("#started")
    expect(notice).to_contain_text("Your game of Hearts has started")
    ann.page.clock.fast_forward(8000)
    ann.page.evaluate("scrollTo(0, 200)")
    expect(notice).not_to_be_in_viewport()
    ann.page.evaluate("scrollTo(0, 0)")
    assert_in_view(notice.get_by_role("link"))
    box = notice.bounding_box()
    assert box["y"] + box["height"] <= ann.page.locator(".table-heading").bounding_box()["y"]


def test_play_the_bots_in_an_outage_fails_at_once_and_starts_nothing_later(ann):
    ann.go("/")
    expect(ann.page.get_by_role("heading", name="My tables")).to_be_visible()
    ann.page.route("**/v1/**", lambda route: route.abort())
    play_the_bots(ann)
    expect(ann.notice).to_contain_text("The server did not answer")
    expect(ann.page.locator("[aria-busy]")).to_have_count(0)
    assert ann.api("GET", "/me/tables")["items"] == []


@pytest.mark.parametrize("path", ["tables", "tables/*/seats"])
def test_an_answer_that_comes_after_the_page_was_left_does_not_navigate(ann, path):
    held = []
    ann.page.route(f"**/v1/{path}", lambda route: held.append(route))
    ann.go("/")
    button = ann.page.get_by_role("button", name="Play the bots").first.element_handle()
    with ann.page.expect_request(f"**/v1/{path}"):
        button.click()
    ann.go("/leaderboards")
    expect(ann.page.get_by_role("heading", name="Leaderboards")).to_be_visible()
    held[0].continue_()
    expect(ann.page.locator(".count")).to_have_count(1)
    while button.get_attribute("aria-busy"):
        ann.page.evaluate("new Promise(requestAnimationFrame)")
    assert ann.page.url.endswith("#/leaderboards")


@pytest.mark.parametrize("size", [NARROW_PHONE, SMALL_PHONE, LAPTOP])
def test_the_header_leads_to_the_account_through_a_menu_on_a_phone(visitors, size):
    ann = visitors("Annabella Longname", viewport=size)
    ann.go("/leaderboards")
    expect(ann.page.get_by_role("heading", name="Leaderboards")).to_be_visible()
    if size != LAPTOP:
        ann.button("Menu").press("Enter")
    ann.page.get_by_role("link", name=ann.name).click()
    expect(ann.page.get_by_role("heading", name="Account", exact=True)).to_be_visible()
