import re

from playwright.sync_api import expect

from tests.service.web.scenes import BOT, cards_in, finished_game, resigned_game


def shows(player, n):
    expect(player.stage).to_have_attribute("data-n", str(n))
    expect(player.page.locator(".story [aria-current] small")).to_have_text(str(n))
    expect(player.page).to_have_url(re.compile(rf"\?at={n}&"))


def test_a_replay_is_stepped_by_button_key_and_slider_and_each_position_has_an_address(ann):
    last = finished_game(ann)
    ann.go(f"/tables/{last['id']}/replay?at=8")
    ann.button("Forward").click()
    shows(ann, 9)
    ann.page.keyboard.press("End")
    ann.page.keyboard.press("ArrowLeft")
    shows(ann, last["n"] - 1)
    ann.page.get_by_label("Position").fill("21")
    shows(ann, 21)
    ann.page.reload()
    shows(ann, 21)
    state = ann.view(last["id"], "at=21")["state"]
    assert cards_in(ann.stage.locator(".trick")) == {play["card"] for play in state["trick"]}
    assert cards_in(ann.stage.locator(".hand")) == set(state["hand"])


def test_play_runs_to_the_end_and_stops(ann):
    last = finished_game(ann)
    ann.go(f"/tables/{last['id']}/replay?at={last['n'] - 3}")
    ann.button("Play").click()
    shows(ann, last["n"])
    expect(ann.button("Play")).to_be_visible()


def test_a_finished_game_is_seen_as_any_seat_or_with_everything_shown(ann):
    table = finished_game(ann)["id"]
    ann.go(f"/tables/{table}/replay?seat=all")
    expect(ann.stage.locator("[data-card]")).to_have_count(52)
    ann.page.get_by_label("View").select_option("2")
    expect(ann.stage.locator("[data-card]")).to_have_count(13)
    assert cards_in(ann.stage) == set(ann.view(table, "at=3&seat=2")["state"]["hand"])
    expect(ann.page.locator(".story").get_by_text("was dealt")).to_have_count(2)


def test_a_running_game_is_replayed_through_ones_own_eyes_only(ann):
    table = ann.api("POST", "/tables", game="hearts")["id"]
    ann.go(f"/tables/{table}/replay?seat=all")
    expect(ann.stage.locator("[data-card]")).to_have_count(13)


def test_the_chart_follows_each_seat_to_its_final_score(ann):
    last = finished_game(ann)
    ann.go(f"/tables/{last['id']}/replay")
    courses = [f"{seat['name']} from 1 to {last['result']['scores'][seat['seat']]}" for seat in last["seats"]]
    expect(ann.page.locator(".plot")).to_have_accessible_name(", ".join(courses))


def test_timeouts_are_marked(ann):
    table = ann.open_table("hearts", ["me", BOT, BOT, BOT], clock={"per_move": 1, "on_timeout": "forfeit"})
    expect(ann.page.locator(".result")).to_contain_text("on time")
    ann.go(f"/tables/{table}/replay")
    ann.page.get_by_label("Go to a marked entry").select_option(index=1)
    expect(ann.page.locator(".controls .caption")).to_contain_text(f"Forfeit {ann.name} ran out of time")
    expect(ann.page.locator(".track .tick")).to_have_count(1)


def test_a_move_is_explained(ann):
    table = finished_game(ann)["id"]
    passed = next(entry for entry in ann.api("GET", f"/tables/{table}/entries")["items"] if entry.get("by") == "player")
    ann.go(f"/tables/{table}/replay?at={passed['n']}")
    ann.button("Explain").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text(f"What {ann.name} faced")
    expect(ann.page.get_by_role("dialog")).to_contain_text("265 more")


def test_a_list_that_is_not_exhaustive_is_not_called_the_only_move(ann):
    table = ann.api("POST", "/tables", game="outlaws", seats=["me", BOT])["id"]
    decision = ann.view(table)["decision"]
    assert not decision["exhaustive"]
    moved = ann.api("POST", f"/tables/{table}/moves", decision=decision["id"], action=decision["legal"][0])
    ann.api("POST", f"/tables/{table}/resign")
    ann.go(f"/tables/{table}/replay?at={moved['receipt']['n']}")
    ann.button("Explain").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("too many to list")
    expect(ann.page.get_by_role("dialog")).not_to_contain_text("No other move")


def test_the_arrows_still_step_after_a_view_is_chosen(ann):
    table = finished_game(ann)["id"]
    ann.go(f"/tables/{table}/replay?at=8&seat=0")
    view = ann.page.get_by_label("View")
    view.press("ArrowDown")
    expect(ann.page).to_have_url(re.compile("at=8&seat=1$"))
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        ann.page.keyboard.press(key)
    shows(ann, 9)
    expect(view).to_have_value("1")


def test_a_failed_step_or_change_of_view_leaves_every_control_where_the_board_is(ann):
    last = finished_game(ann)
    ann.go(f"/tables/{last['id']}/replay?at=8&seat=0")
    expect(ann.page.locator(".plot")).to_be_visible()
    problem = {"status": 500, "code": "internal", "detail": "Something went wrong here."}
    ann.page.route(re.compile(r"/v1/tables/.*[?&]at="), lambda route: route.fulfill(status=500, json=problem))
    for fail in (
        ann.button("Forward").click,
        ann.button("Play").click,
        lambda: ann.page.get_by_label("Position").fill("21"),
    ):
        with ann.page.expect_response(lambda response: response.status == 500):
            fail()
        expect(ann.notice).to_contain_text("Something went wrong")
        expect(ann.button("Play")).to_be_visible()
        expect(ann.page.get_by_label("Position")).to_have_value("8")
        expect(ann.page.locator(".counter")).to_have_text(f"8 of {last['n']}")
    ann.page.get_by_label("View").select_option("2")
    expect(ann.page.get_by_label("View")).to_have_value("0")
    ann.page.unroute_all()
    ann.button("Forward").click()
    expect(ann.page).to_have_url(re.compile("at=9&seat=0$"))


def test_a_resignation_is_not_put_down_to_the_clock(ann):
    table = resigned_game(ann)
    ann.go(f"/tables/{table}/replay")
    expect(ann.page.get_by_label("Go to a marked entry")).to_contain_text("resigned")
    expect(ann.page.locator(".controls")).not_to_contain_text(re.compile("timeout", re.IGNORECASE))
    ann.go(f"/tables/{table}/audit")
    expect(ann.page.locator("[data-claim=times]")).to_contain_text("nobody ran out of time")
