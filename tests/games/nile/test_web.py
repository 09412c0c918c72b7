import re

import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.feed import moves
from tests.service.web.playthrough import (
    NARROW_PHONE,
    assert_fits_every_screen,
    by_touch_and_by_keyboard,
)
from tests.service.web.scenes import BOT
from tests.service.web.visitor import LAPTOP, PHONE

ONE_DECK = {"reshuffles": 0}
LIT = re.compile(r"\blegal\b")
BUTTONS = ["Market", "Offering", "Plant", "Speculate", "Pass"]


def legal(player, table, kind):
    return [action for action in player.view(table)["decision"]["legal"] if action["type"] == kind]


def await_turn(player, table):
    view = player.view(table)
    while not view["decision"] and not view["result"]:
        view = player.view(table, f"after={view['n']}&wait=10")
    return view


def sit_down(player):
    """Deals are random, so this opens tables until the first turn allows both a planting and a speculation."""
    while True:
        table = player.api("POST", "/tables", game="nile", options=ONE_DECK)["id"]
        await_turn(player, table)
        if legal(player, table, "plant") and legal(player, table, "speculate"):
            player.go(f"/tables/{table}")
            assert player.has_turn()
            return table


def pile(player, card):
    return player.stage.locator(f'.hand .piece:has([data-card="{card}"])')


def choose(player, *cards):
    for card in cards:
        pile(player, card).click()


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def use_for(player, use):
    expect(player.button(use)).to_have_class(LIT)
    player.button(use).click()
    assert player.has_turn()


@by_touch_and_by_keyboard
def test_a_game_is_played_to_its_end_with_each_control_in_view(visitors, way):
    playthrough = way(visitors)
    ann = playthrough.player
    table = sit_down(ann)
    planting, bet = legal(ann, table, "plant")[0], legal(ann, table, "speculate")[0]
    script = [("Plant", planting["cards"]), ("Speculate", bet["cards"]), ("Market", None), ("Offering", None)]

    def turn():
        use, cards = script.pop(0) if script else ("Pass", [])
        for card in ann.view(table)["state"]["hand"][:2] if cards is None else cards:
            playthrough.use(pile(ann, card))
        if use == "Market":
            assert_accessible(ann.page)
        playthrough.use(ann.button(use))

    playthrough.to_the_end(turn)
    assert_accessible(ann.page)
    made, result = moves(ann, table), ann.view(table)["result"]
    assert made[:2] == [planting, bet]
    assert [move["type"] for move in made[2:5]] == ["market", "offering", "pass"]
    assert result["reason"] == "played_out"
    expect(ann.page.get_by_role("columnheader", name="Crops stored, scarcest first")).to_be_visible()
    stored = [", ".join(map(str, counts)) for counts in sorted(result["scores"], reverse=True)]
    expect(ann.page.locator(".standings td:last-child")).to_have_text(stored)


def test_six_seats_and_a_large_hand_leave_every_button_in_view(visitors):
    ann = visitors("Annabel Wolfeschlegelstein")
    table = ann.api("POST", "/tables", game="nile", seats=["me", *[BOT] * 5])["id"]
    while len((view := await_turn(ann, table))["state"]["hand"]) < 20:
        ann.api("POST", f"/tables/{table}/moves", decision=view["decision"]["id"], action={"type": "pass"})
    ann.go(f"/tables/{table}")
    choose(ann, view["state"]["hand"][0])
    assert_fits_every_screen(ann, *map(ann.button, BUTTONS), *ann.stage.locator(".hand .piece").all())
    ann.page.set_viewport_size(NARROW_PHONE)
    ann.button("Pass").click()
    expect(ann.stage).to_have_attribute("data-decision", str(await_next_turn(ann, table, view)["decision"]["id"]))
    expect(ann.stage.locator(".flood")).to_be_in_viewport(ratio=1)


def await_next_turn(player, table, view):
    player.view(table, f"after={view['n']}&wait=10")
    return await_turn(player, table)


def hold_timers(player):
    """Stops the pauses between moves and the end of the double-click guard, so that no test races them."""
    player.page.evaluate("() => { window.setTimeout = ((set) => (f, ms) => ms < 500 && set(f, ms))(setTimeout) }")


def assert_second_click_sends_nothing(player, place):
    sent = []
    player.page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    player.page.mouse.click(*place)
    expect(player.stage).to_have_class(re.compile("my-turn"))
    assert sent == []


def test_a_double_click_on_pass_passes_once(ann):
    table = sit_down(ann)
    view, place = ann.view(table), middle(ann.button("Pass"))
    hold_timers(ann)
    ann.page.mouse.click(*place)
    expect(ann.stage).to_have_attribute("data-decision", str(await_next_turn(ann, table, view)["decision"]["id"]))
    assert_second_click_sends_nothing(ann, middle(ann.button("Pass")))
    assert moves(ann, table) == [{"type": "pass"}]


@pytest.mark.parametrize("viewport", [NARROW_PHONE, LAPTOP])
def test_skip_to_now_is_clear_of_pass_and_a_double_click_on_it_keeps_the_turn(visitors, viewport):
    ann = visitors("Ann", pace="relaxed", viewport=viewport)
    table = ann.api("POST", "/tables", game="nile", seats=["me", *[BOT] * 5])["id"]
    ann.go(f"/tables/{table}")
    assert ann.has_turn()
    # A plan passes several turns at once, which leaves the page far behind.
    asked = []
    ann.page.on("request", lambda request: asked.append(request.url))
    ann.api("PUT", f"/tables/{table}/plan", steps=[[{"type": "pass"}]] * 5)
    view = await_turn(ann, table)
    # The page can skip only as far as it has heard.
    while not any(f"{table}?after={view['n']}&" in url for url in asked):
        ann.page.wait_for_event("request")
    expect(ann.button("Skip to now")).to_be_visible()
    hold_timers(ann)
    skip, passing = ann.stage.evaluate(
        """(stage) => ["skip", "pass"].map((key) => stage.querySelector(`[data-key=${key}]`).getBoundingClientRect())"""
    )
    assert skip["bottom"] < passing["top"] < passing["bottom"] <= viewport["height"]
    place = skip["x"] + skip["width"] / 2, skip["y"] + skip["height"] / 2
    ann.page.mouse.click(*place)
    expect(ann.stage).to_have_attribute("data-decision", str(view["decision"]["id"]))
    assert_second_click_sends_nothing(ann, place)


def with_a_harvest(player):
    """Plays on by the API, at a new table if need be, until something is in storage."""
    while True:
        table = player.api("POST", "/tables", game="nile")["id"]
        while decision := (view := await_turn(player, table))["decision"]:
            if view["state"]["storage"] and view["state"]["hand"]:
                return table, view["state"]
            action = next((each for each in decision["legal"] if each["type"] == "plant"), {"type": "pass"})
            player.api("POST", f"/tables/{table}/moves", decision=decision["id"], action=action)


def test_a_trade_is_paid_from_hand_and_storage_on_a_phone_though_legal_does_not_list_it(visitors):
    ann = visitors("Ann", viewport=PHONE)
    table, state = with_a_harvest(ann)
    view = ann.view(table)
    view["decision"] |= {"exhaustive": False, "legal": [{"type": "pass"}]}
    ann.page.route(f"**/v1/tables/{table}", lambda route: route.fulfill(json=view))
    ann.go(f"/tables/{table}")
    card, crop = state["hand"][0], next(iter(state["storage"]))
    choose(ann, card)
    ann.button(f"{state['storage'][crop]} {crop} in storage").click()
    use_for(ann, "Market")
    assert moves(ann, table)[-1] == {"type": "market", "hand": [card], "storage": [crop]}
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_use_that_does_not_fit_the_cards_is_unlit_and_explained(ann):
    table = sit_down(ann)
    ann.button("Market").click()
    expect(ann.notice).to_contain_text("Choose two cards to pay with")
    choose(ann, *legal(ann, table, "speculate")[0]["cards"])
    expect(ann.stage.locator(".use.legal")).to_have_text([re.compile("^Speculate")])
    ann.button("Plant").click()
    expect(ann.notice).to_contain_text("Only crops can be planted")
    expect(ann.stage.locator(".hand .chosen")).to_have_count(1)
    assert moves(ann, table) == []


def test_a_trade_is_made_by_keyboard_alone(ann):
    table = sit_down(ann)
    hand = ann.view(table)["state"]["hand"]
    pile(ann, hand[0]).focus()
    for key in ["Enter", "Space"] if hand[0] == hand[1] else ["Enter", "ArrowRight", "Space"]:
        ann.page.keyboard.press(key)
    for _ in range(ann.stage.locator(".hand .legal").count() + 1):
        ann.page.keyboard.press("ArrowRight")
    ann.page.keyboard.press("Enter")
    assert ann.has_turn()
    assert moves(ann, table) == [{"type": "market", "hand": hand[:2], "storage": []}]


def test_a_spectator_sees_six_farms_and_no_hand(ann, visitors):
    table = ann.api("POST", "/tables", game="nile", seats=["me", *["bot:basic"] * 5])["id"]
    spectator = visitors()
    spectator.go(f"/tables/{table}")
    expect(spectator.stage.locator(".farm")).to_have_count(6)
    expect(spectator.stage.locator(".piece, .shown")).to_have_count(0)


def test_a_replay_with_everything_shown_has_every_hand_and_the_next_cards(ann):
    table = ann.api("POST", "/tables", game="nile")["id"]
    at = await_turn(ann, table)["n"]
    ann.api("POST", f"/tables/{table}/resign")
    secrets = ann.view(table, f"at={at}&seat=all")["state"]["secrets"]
    ann.go(f"/tables/{table}/replay?at={at}&seat=all")
    expect(ann.stage.locator(".secrets")).to_have_count(2)
    shown = ann.stage.locator(".shown .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert shown == [*secrets["hands"][0], *secrets["hands"][1], *secrets["deck"][:5]]
