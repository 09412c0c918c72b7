from playwright.sync_api import expect

from tests.service.web.scenes import (
    EDGE,
    ONE_HAND,
    cards_in,
    finished_game,
    move_by_api,
    pass_three,
    play_a_card,
    table_for,
)
from tests.service.web.visitor import PHONE


def test_a_game_is_finished_by_clicking(ann):
    table = ann.open_table("hearts", options=ONE_HAND)
    pass_three(ann)
    while ann.has_turn():
        play_a_card(ann)
    result = ann.view(table)["result"]
    assert result["reason"] == "played_out"
    expect(ann.page.locator(".standings td:last-child")).to_have_text([str(n) for n in sorted(result["scores"])[::-1]])
    expect(ann.page.locator(".result")).to_contain_text("checked the record, and found no fault")


def test_two_browsers_see_each_others_moves_and_not_each_others_cards(ann, bo):
    table = table_for(ann, bo)
    pass_three(ann)
    expect(bo.page.locator(".story")).to_contain_text(f"{ann.name} passed three cards.")
    expect(bo.page.locator(".story")).not_to_contain_text("gave away")
    for player in ann, bo:
        hand = player.view(table)["state"]["hand"]
        expect(player.stage.locator("[data-card]")).to_have_count(len(hand))
        assert cards_in(player.page) == set(hand)
    pass_three(bo)
    expect(ann.page.locator(".story")).to_contain_text(f"{bo.name} passed three cards.")


def test_a_spectator_sees_only_backs(ann, visitors):
    table, stranger = ann.open_table("hearts"), visitors()
    stranger.go(f"/tables/{table}")
    expect(stranger.stage.locator(".backs")).to_have_count(4)
    assert cards_in(stranger.page) == set()


def test_the_playable_cards_are_marked_and_another_is_refused_in_words(ann):
    table = ann.open_table("hearts", options={"start_score": 500})
    view = move_by_api(ann, table)
    while not (view["decision"] and len(view["decision"]["legal"]) < len(view["state"]["hand"])):
        view = move_by_api(ann, table, view) if view["decision"] else ann.view(table, f"after={view['n']}&wait=20")
    expect(ann.stage).to_have_attribute("data-n", str(view["n"]))
    assert cards_in(ann.stage.locator(".legal")) == {action["card"] for action in view["decision"]["legal"]}
    with ann.page.expect_response("**/moves") as refusal:
        ann.stage.locator(".barred").first.click(position=EDGE)
    expect(ann.notice).to_contain_text(refusal.value.json()["detail"][:12])
    expect(ann.stage.locator(".legal").first).to_be_visible()
    assert ann.view(table)["n"] == view["n"]


def test_cards_are_passed_and_played_by_keyboard(ann):
    table = ann.open_table("hearts")
    ann.stage.locator(".hand button").first.focus()
    for key in ["Enter", "ArrowRight", "Space", "ArrowRight", "Enter", *["Shift+Tab"] * 3, "Enter"]:
        ann.page.keyboard.press(key)
    expect(ann.stage.locator(".hand .legal:not(.passing):focus")).to_be_visible()
    with ann.page.expect_response("**/moves"):
        ann.page.keyboard.press("Enter")
    assert len(ann.view(table)["state"]["hand"]) == 12


def test_a_phone_shows_each_page_without_scrolling_sideways(visitors):
    ann = visitors("W" * 30, viewport=PHONE)
    table = finished_game(ann)["id"]
    pages = {f"/tables/{table}": ".result", f"/tables/{table}/replay?at=3&seat=all": ".plot", "/": ".shelf"}
    for address, drawn in (pages | {f"/tables/{table}/audit": ".verdict", "/new/hearts": "fieldset"}).items():
        ann.go(address)
        expect(ann.page.locator(drawn)).to_be_visible()
        assert ann.page.locator("html").evaluate("page => page.scrollWidth") == PHONE["width"], address
