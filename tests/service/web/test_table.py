import re

from playwright.sync_api import expect

from tests.service.web.scenes import BOT, move_by_api, pass_three, table_for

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
