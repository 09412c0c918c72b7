import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.service.web.playthrough import assert_fits_every_screen, assert_in_view
from tests.service.web.scenes import BOT, move_by_api, pass_three, table_for
from tests.service.web.visitor import LAPTOP, SMALL_PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_name_and_a_chat_line_made_of_markup_are_shown_as_text(visitors, bo):
    eve = visitors(MARKUP)
    table_for(eve, bo)
    eve.page.get_by_label("Message").fill(f"<b>hello</b>{MARKUP}")
    eve.button("Send").click()
    expect(bo.page.locator(".chat li")).to_have_text(f"{eve.name} <b>hello</b>{MARKUP}")
    expect(bo.stage.locator(".plate .name").first).to_have_text(eve.name)
    expect(bo.page.locator(".story")).to_contain_text(f"{eve.name} opened a table")
    expect(bo.page.locator("main img")).to_have_count(0)


def test_moves_made_while_the_connection_was_down_arrive_once(ann, bo):
    table = table_for(ann, bo)
    ann.has_turn()
    ann.page.route("**/v1/**", lambda route: route.abort())
    move_by_api(bo, table)
    expect(ann.page.locator("#connection")).to_contain_text("not answering")
    ann.page.unroute("**/v1/**")
    expect(ann.page.get_by_text(f"{bo.name} passed three cards.")).to_have_count(1)
    expect(ann.page.locator("#connection")).to_be_empty()


def test_a_move_whose_answer_is_lost_is_sent_again_and_counts_once(ann, bo):
    table = table_for(ann, bo)
    ann.page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    with ann.page.expect_response("**/moves") as retried:
        pass_three(ann)
    assert retried.value.ok
    assert sum(entry.get("by") == "player" for entry in ann.api("GET", f"/tables/{table}/entries")["items"]) == 1
    expect(ann.notice).to_be_empty()


def test_a_click_is_not_lost_when_someone_moves_in_the_middle_of_it(ann, bo):
    table = table_for(ann, bo)
    ann.stage.locator(".hand .legal").last.hover()
    ann.page.mouse.down()
    move_by_api(bo, table)
    expect(ann.page.locator(".story")).to_contain_text(f"{bo.name} passed")
    ann.page.mouse.up()
    expect(ann.stage.locator(".chosen")).to_have_count(1)


def test_more_tabs_than_connections_all_follow_the_table(ann, bo):
    table = table_for(ann, bo)
    tabs = [ann.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(ann.page.url)
        expect(tab.locator(".stage")).to_be_visible()
    pass_three(ann)
    for tab in tabs:
        expect(tab.locator(".story")).to_contain_text("gave away")
    assert ann.view(table)["decision"] is None


def test_the_bots_moves_are_shown_one_at_a_time(visitors):
    ann = visitors("Ann", pace="brisk")
    table = ann.open_table("hearts")
    ann.has_turn()
    ann.stage.evaluate(
        "stage => new MutationObserver(() => (window.shown ??= []).push(+stage.dataset.n))"
        ".observe(stage, {attributeFilter: ['data-n']})"
    )
    pass_three(ann)
    expect(ann.stage.locator(".legal:not(.choosing)").first).to_be_visible()
    with ann.page.expect_response("**/moves") as played:
        ann.stage.locator(".legal").first.press("Enter")
    expect(ann.stage).to_contain_text("Trick 2 of 13")
    ann.has_turn()
    shown = ann.page.evaluate("shown")
    assert set(range(played.value.json()["receipt"]["n"], ann.view(table)["n"] + 1)) <= set(shown)


def test_what_happened_since_the_last_visit_is_marked(ann, bo):
    table = table_for(ann, bo)
    expect(ann.page.get_by_text("passed three cards")).to_have_count(2)
    ann.go("/account")
    expect(ann.stage).to_have_count(0)
    move_by_api(bo, table)
    ann.go(f"/tables/{table}")
    expect(ann.page.locator(".divider ~ li")).to_have_text([f"{bo.name} passed three cards."])


def test_an_awaited_player_has_a_clock(ann):
    ann.open_table("hearts", clock={"per_move": 7230})
    expect(ann.stage.locator(".countdown")).to_have_text(re.compile("2h 00m|1h 59m"))
    expect(ann.page).to_have_title("Your turn · Hearts · Kifu")


def test_a_player_resigns_and_has_a_rematch(ann):
    first = ann.open_table("hearts")
    ann.button("Resign").click()
    ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(ann.page.locator(".result")).to_contain_text("by resignation")
    ann.button("Rematch").click()
    expect(ann.stage.locator(".hand .legal")).to_have_count(13)
    assert first not in ann.page.url


def test_a_stranger_with_the_link_chooses_a_name_and_sits_down(ann, visitors):
    table, stranger = ann.open_table("hearts", ["me", "open", BOT, BOT]), visitors()
    stranger.page.goto(ann.page.get_by_label("Link to this table").input_value())
    stranger.button("Sit here").click()
    stranger.page.get_by_label("Choose a name").fill(f"Zoë {table[:4]}")
    stranger.button("Start").click()
    assert stranger.has_turn()
    expect(ann.stage).to_contain_text(f"Zoë {table[:4]}")


def test_a_waiting_table_is_cancelled(ann):
    ann.open_table("hearts", ["me", "open", BOT, BOT])
    ann.button("Cancel the table").click()
    ann.button("Cancel it").click()
    expect(ann.page.locator(".result")).to_contain_text("This table was cancelled")


def test_a_table_that_cannot_be_seen_says_so(ann, bo):
    bo.go(f"/tables/{ann.open_table('hearts', visibility='private')}")
    expect(bo.page.get_by_role("heading", name="Nothing to show")).to_be_visible()


def test_chat_lines_typed_on_a_slow_connection_arrive_apart_and_are_marked_until_read(ann, visitors):
    bo = visitors("Bo", viewport=SMALL_PHONE)
    table_for(ann, bo)
    held = []
    ann.page.route("**/chat", lambda route: held.append(route), times=1)
    with ann.page.expect_request("**/chat"):
        ann.page.get_by_label("Message").press_sequentially("one\ntwo\n")
    expect(ann.page.get_by_label("Message")).to_be_empty()
    held[0].continue_()
    bo.button("Chat: 2 unread lines").click()
    expect(bo.page.locator(".chat li")).to_have_text([f"{ann.name} one", f"{ann.name} two"])
    expect(bo.page.locator(".unread")).to_be_hidden()


def test_a_plate_says_who_is_away_and_who_is_a_program(ann, bo):
    bo.api("PATCH", "/me", bot=True)
    table_for(ann, bo)
    bo.api("PUT", "/me/vacation", until=(datetime.now(UTC) + timedelta(days=2)).isoformat())
    plate = ann.stage.locator(".plate", has_text=bo.name)
    expect(plate).to_contain_text(re.compile("program.*Away until", re.IGNORECASE))
    expect(ann.page.locator(".story li").last).to_have_text(re.compile(r"Time off.* is away until \w+ \d+, \d{4}"))
    bo.api("DELETE", "/me/vacation")
    expect(plate).not_to_contain_text("Away")


def test_an_outage_is_told_in_the_readers_own_time(visitors):
    ann = visitors("Ann", timezone_id="Asia/Tokyo", locale="en-GB")
    table = ann.api("POST", "/tables", game="hearts")["id"]
    feed = ann.api("GET", f"/tables/{table}/entries")
    start, end = "2026-03-01T10:00:00.000Z", "2026-03-01T11:30:00.000Z"
    outage = {"type": "extended", "from": start, "to": end, "text": f"The service was down from {start} to {end}."}
    feed["items"][0] |= outage
    ann.page.route(f"**/v1/tables/{table}/entries?after=0*", lambda route: route.fulfill(json=feed))
    ann.go(f"/tables/{table}")
    expect(ann.page.locator(".story li").first).to_contain_text("from 1 Mar 2026, 19:00 to 1 Mar 2026, 20:30.")


def test_a_view_is_reported_as_shown_only_when_it_is_drawn_and_the_player_is_there(ann, bo):
    reports = []
    ann.page.on("request", lambda request: request.url.endswith("/shown") and reports.append(request.post_data_json))
    table = ann.open_table("boss", ["me", "open"])
    expect(ann.page.get_by_label("Link to this table")).to_be_visible()
    bo.api("POST", f"/tables/{table}/seats")
    started = ann.view(table)["n"]
    expect(ann.stage).to_have_attribute("data-n", str(started))
    assert reports == []
    with ann.page.expect_response("**/shown") as answer:
        ann.stage.locator(".police").hover()
        ann.page.mouse.down()
    assert answer.value.status == 204
    # The stage is not redrawn during a press.
    ended = bo.api("POST", f"/tables/{table}/resign")["n"]
    expect(ann.page.locator(".result")).to_be_visible()
    ann.page.keyboard.press("Shift")
    ann.page.mouse.up()
    expect(ann.stage).to_have_attribute("data-n", str(ended))
    assert reports == [{"n": started}]
    with ann.page.expect_response("**/shown"):
        ann.page.keyboard.press("Shift")
    assert reports == [{"n": started}, {"n": ended}]


def test_a_player_is_told_of_each_timeout_and_of_the_forfeit(ann):
    ann.open_table("hearts", clock={"per_move": 5})
    expect(ann.page.locator(".table-footer")).to_contain_text("the third in a row forfeits")
    told = ann.page.locator(".timed-out")
    expect(told).to_contain_text(re.compile("You ran out of time. Your move was due by .*, so a bot made it."))
    expect(told).to_contain_text("one more forfeits your seat")
    expect(told).to_contain_text("you have forfeited your seat")
    expect(ann.stage).not_to_contain_text("a bot plays on")
    ann.page.get_by_role("link", name="See the missed deadline").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("ran out of time and forfeited")


def test_forced_moves_are_switched_on_after_a_warning_and_a_move_leads_to_the_next_game(ann, bo):
    other = ann.api("POST", "/tables", game="hearts")["id"]
    table = table_for(ann, bo)
    switch = ann.page.get_by_role("checkbox", name="Play forced moves for me")
    switch.click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("this can tell them something")
    ann.button("Play them").click()
    expect(switch).to_be_checked()
    assert ann.api("GET", f"/tables/{table}/plan")["forced"]
    switch.click()
    expect(switch).not_to_be_checked()
    pass_three(ann)
    expect(ann.page.get_by_role("link", name="Next game")).to_have_attribute("href", f"#/tables/{other}")


def test_a_rated_result_shows_the_change_and_the_rematch_on_offer(ann, bo):
    table = ann.open_table("boss", ["me", "open"], rated=True)
    bo.api("POST", f"/tables/{table}/seats")
    ann.api("POST", f"/tables/{table}/resign")
    rating = ann.page.locator(".result .rating")
    expect(rating).to_contain_text("Your rating after this game")
    (game,) = ann.api("GET", f"/players/{ann.id}/ratings")["items"]
    expect(rating).to_contain_text(re.compile(rf"{game['rating']} \(.{abs(game['change'])}\)"))
    expect(rating.get_by_role("link", name="See the leaderboard for The Boss")).to_have_attribute(
        "href", "#/leaderboards/boss"
    )
    offered = bo.api("POST", f"/tables/{table}/rematch")["id"]
    expect(ann.page.locator(".result")).to_contain_text(re.compile("offers a rematch|rematch is on offer"))
    ann.button("Accept the rematch").click()
    expect(ann.page).to_have_url(re.compile(offered))


def test_an_overturned_result_leads_with_the_ruling(ann):
    table = ann.api("POST", "/tables", game="hearts")["id"]
    view = ann.api("POST", f"/tables/{table}/resign")
    ruling = {"verdict": "void", "result": None, "reason": "An outage.", "at": view["at"]}
    ann.page.route(f"**/v1/tables/{table}", lambda route: route.fulfill(json=view | {"ruling": ruling}))
    ann.go(f"/tables/{table}")
    expect(ann.page.locator(".result").get_by_role("heading").first).to_have_text("The operator ruled this game void")
    expect(ann.page.locator(".result")).to_contain_text("Before the ruling:")


@pytest.mark.parametrize("game", ["hearts", "nile", "boss", "outlaws"])
def test_on_a_laptop_the_header_takes_one_line_and_the_chat_is_in_view(visitors, game):
    ann = visitors("Ann", viewport=LAPTOP)
    ann.open_table(game, clock={"per_move": 3 * 86400})
    assert ann.has_turn()
    expect(ann.page.locator(".table-footer")).to_contain_text("the third in a row forfeits · 14 days off each")
    ann.page.evaluate("scrollTo(0, 0)")
    assert ann.page.locator(".table-heading").bounding_box()["height"] < 48
    assert_in_view(ann.page.locator(".chat input"))


@pytest.mark.parametrize(("game", "bots"), [("hearts", 2), ("nile", 4), ("boss", 2), ("outlaws", 0)])
def test_a_name_of_ordinary_length_is_not_broken_on_any_screen(visitors, game, bots):
    ann, other = visitors("Annabella"), visitors("Magdalena")
    table = ann.open_table(game, ["me", "open", *[BOT] * bots])
    other.api("POST", f"/tables/{table}/seats")
    expect(ann.stage.locator(".plate")).to_have_count(2 + bots)
    assert_fits_every_screen(ann)
