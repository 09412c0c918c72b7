import re

import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.feed import entries, moves
from tests.service.web.playthrough import assert_fits_every_screen, by_touch_and_by_keyboard
from tests.service.web.scenes import BOT, move_by_api
from tests.service.web.visitor import PHONE, SMALL_PHONE

HOLD = {"type": "hold"}


def sit_down(player):
    """A bot that starts may already have taken a city, so this opens tables until the player starts."""
    while True:
        view = player.api("POST", "/tables", game="boss")
        if view["state"]["start_seat"] == view["you"]:
            player.go(f"/tables/{view['id']}")
            assert player.has_turn()
            return view["id"]


def click(player, *names):
    for name in names:
        player.button(name).click()


def play_a_card(player):
    player.stage.locator(".hand .legal").first.click()


def play_until(player, table, reached, choose=lambda legal: legal[0]):
    """Plays through the API until it is the player's turn in a view that `reached` accepts."""
    view = player.view(table)
    while not (view["decision"] and reached(view)):
        if decision := view["decision"]:
            player.api("POST", f"/tables/{table}/moves", decision=decision["id"], action=choose(decision["legal"]))
        view = player.view(table, f"after={view['n']}&wait=20")
    return view


@by_touch_and_by_keyboard
def test_a_game_is_played_to_its_end_with_each_control_in_view(visitors, way):
    playthrough = way(visitors)
    ann = playthrough.player
    table = sit_down(ann)
    for name in "Detroit", "Expert 4", "Occasional 1":
        playthrough.use(ann.button(name))
    assert_accessible(ann.page)
    playthrough.use(ann.button("Confirm"))
    expect(ann.stage).to_contain_text("Now play a card")
    control = ann.button("Send nobody").or_(ann.stage.locator(".hand .legal")).first
    playthrough.to_the_end(lambda: playthrough.use(control))
    assert_accessible(ann.page)
    made, view = moves(ann, table), ann.view(table)
    assert made[0] == {"type": "send", "city": "detroit", "experts": 2, "occasionals": 1}
    assert [move["type"] for move in made[1:4]] == ["play", "hold", "play"]
    assert view["result"]["reason"] == "played_out"
    money = [f"${score}" for score in view["result"]["scores"]]
    expect(ann.stage.locator(".money")).to_have_text(money)
    expect(ann.stage.locator(".totals td b")).to_have_text(money)
    expect(ann.stage.locator(".recap h2")).to_have_text(f"Round {view['state']['round']} is paid")
    expect(ann.page.locator(".standings").get_by_role("columnheader", name="Money")).to_be_visible()
    assert sorted(ann.page.locator(".standings td:last-child").all_inner_texts()) == sorted(money)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_prompt_confirm_and_the_hand_are_in_view_on_every_screen(visitors, seats):
    ann = visitors("Annabel Wolfeschlegelstein")
    table = ann.open_table("boss", ["me", *[BOT] * (seats - 1)])
    assert ann.has_turn()
    ann.stage.locator(".sign.legal").last.click()
    assert_fits_every_screen(ann, ann.button("Confirm"), *ann.stage.locator(".own .piece").all())
    assert moves(ann, table) == []


def test_a_rounds_pay_is_shown_with_chicagos_sum(visitors):
    ann = visitors("Ann", viewport=SMALL_PHONE)
    table = ann.api("POST", "/tables", game="boss", seats=["me", BOT, BOT, BOT])["id"]
    state = play_until(ann, table, lambda view: view["state"]["round"] == 3)["state"]
    ann.go(f"/tables/{table}")
    recap = ann.stage.get_by_role("region", name="Round 2 is paid")
    expect(recap).to_be_in_viewport(ratio=1)
    facts = [fact for entry in entries(ann, table) for fact in entry["facts"]]
    end = max(at for at, fact in enumerate(facts) if fact["type"] == "round_ended")
    last = dict(fact["card"].split(":") for fact in facts[:end] if fact["type"] == "card_played")
    one, other = (last[city] if last[city].isdigit() else 0 for city in ("new_york", "boston"))
    paid = state["history"][1][2]["reward"]
    expect(recap).to_contain_text(f"under New York and Boston: (${one} + ${other}) ÷ 2 = ${paid}")
    names = [seat["name"] for seat in ann.view(table)["seats"]]
    winners = ["nobody" if city["winner"] is None else names[city["winner"]] for city in state["history"][1]]
    expect(recap.locator(".rewards td:last-child")).to_have_text(winners)
    expect(recap.locator(".totals td b")).to_have_text([f"${seat['money']}" for seat in state["seats"]])


def test_pointing_at_what_is_not_legal_is_explained(ann):
    table = sit_down(ann)
    expect(ann.stage.locator(".sign.legal")).to_have_text(["New York", "Boston", "Detroit"])
    click(ann, "Chicago")
    expect(ann.notice).to_contain_text("You need a gangster in another city")
    ann.stage.locator(".hand .piece").first.click()
    expect(ann.notice).to_contain_text("First send gangsters")
    click(ann, "Boston", "Expert 1", "Occasional 1", "Confirm")
    expect(ann.notice).to_contain_text("Occasionals need an expert of yours in Boston")
    assert moves(ann, table) == []


def test_a_turn_is_taken_by_keyboard_alone(ann):
    table = sit_down(ann)
    card = ann.view(table)["state"]["hand"][1]
    for key in ["ArrowRight", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter"]:
        ann.page.keyboard.press(key)
    expect(ann.stage.locator(".hand .legal").first).to_be_focused()
    for key in ["ArrowRight", "Enter"]:
        ann.page.keyboard.press(key)
    assert ann.has_turn()
    sending = {"type": "send", "city": "boston", "experts": 1, "occasionals": 0}
    assert moves(ann, table) == [sending, {"type": "play", "card": card}]


def waiting_for_bo(ann, bo):
    """Opens a table for two at which Bo has the first turn."""
    while True:
        table = ann.api("POST", "/tables", game="boss", seats=["me", "open"])["id"]
        bo.api("POST", f"/tables/{table}/seats")
        if bo.view(table)["decision"]:
            ann.go(f"/tables/{table}")
            return table


@pytest.mark.parametrize(
    ("rival_city", "hold_instead", "promise", "played"),
    [
        ("detroit", False, "Send 1 expert to Boston, then play the", "send"),
        ("boston", False, "1 expert cannot take the lead in Boston. So nothing is played, and you are asked.", None),
        ("boston", True, "1 expert cannot take the lead in Boston. So send nobody, then play the", "hold"),
    ],
)
def test_a_planned_turn_is_played_as_the_screen_promises(visitors, bo, rival_city, hold_instead, promise, played):
    ann = visitors("Ann", viewport=SMALL_PHONE)
    table = waiting_for_bo(ann, bo)
    click(ann, "Plan ahead", "Chicago")
    expect(ann.notice).to_contain_text("You need a gangster in another city")
    click(ann, "Boston")
    expect(ann.button("Review plan")).to_be_disabled()
    play_a_card(ann)
    if hold_instead:
        click(ann, "Or send nobody")
    assert_fits_every_screen(ann, ann.button("Review plan"))
    click(ann, "Review plan", "Confirm the plan")
    plan = ann.stage.get_by_role("group", name="Your plan")
    expect(plan).to_contain_text(re.compile("by then, send nobody" if hold_instead else "by then, you are asked"))
    card = ann.view(table)["state"]["hand"][0]
    sending = {"type": "send", "city": "boston", "experts": 1, "occasionals": 0}
    rival = bo.api(
        "POST",
        f"/tables/{table}/moves",
        decision=bo.view(table)["decision"]["id"],
        action=sending | {"city": rival_city},
    )
    expect(ann.stage).to_have_attribute("data-n", str(rival["view"]["n"]))
    expect(plan).to_contain_text(promise)
    move_by_api(bo, table)
    expect(plan).to_have_count(0)
    planned = [entry["action"] for entry in entries(ann, table) if entry.get("by") == "plan"]
    assert planned == ([{"send": sending, "hold": HOLD}[played], {"type": "play", "card": card}] if played else [])
    assert bool(ann.view(table)["decision"]) == (not played)


def test_the_sends_offered_for_a_plan_are_those_that_the_server_allows(ann):
    table = ann.api("POST", "/tables", game="boss", seats=["me", BOT, BOT, BOT])["id"]
    views = []

    def keep(view):
        views.append(view)
        return view["state"]["round"] == 3

    play_until(ann, table, keep, choose=lambda legal: legal[len(legal) // 4])
    sending = [view for view in views if view["state"]["phase"] == "sending"]
    ann.go("/account")
    offered = ann.page.evaluate(
        "(views) => import('/static/games/boss/sends.js').then(({ possibleSends }) => views.map(possibleSends))",
        sending,
    )
    assert len(sending) == 11
    assert [[HOLD, *sends] for sends in offered] == [view["decision"]["legal"] for view in sending]


def test_a_spectator_on_a_phone_sees_eight_cities_and_only_the_backs_of_cards(ann, visitors):
    table = ann.api("POST", "/tables", game="boss", seats=["me", *["bot:basic"] * 3])["id"]
    spectator = visitors(viewport=PHONE)
    spectator.go(f"/tables/{table}")
    expect(spectator.stage.locator(".city")).to_have_count(8)
    expect(spectator.stage.locator(".gang").first.locator(".back")).to_have_count(5)
    expect(spectator.stage.locator(".piece, .back .chip")).to_have_count(0)
    assert spectator.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_replay_with_everything_shown_has_every_hand_and_reward(ann):
    view = ann.api("POST", "/tables", game="boss")
    table, dealt = view["id"], view["n"]
    ann.api("POST", f"/tables/{table}/resign")
    secrets = ann.view(table, f"at={dealt}&seat=all")["state"]["secrets"]
    ann.go(f"/tables/{table}/replay?at={dealt}&seat=all")
    expect(ann.stage.locator(".back .chip")).to_have_count(sum(map(len, secrets["hands"])))
    chips = ann.stage.locator(".city:not(.chicago) .possible-rewards .chip")
    faces = chips.evaluate_all("chips => chips.map(chip => chip.ariaLabel.replace('$', ''))")
    assert faces == [card.partition(":")[2] for card in secrets["rewards"]]
