import re

from playwright.sync_api import expect

from tests.service.web.feed import moves
from tests.service.web.visitor import PHONE

ONE_DECK = {"reshuffles": 0}
LIT = re.compile(r"\blegal\b")
# Cards of one kind overlap, and leave their left edge in observation.
EDGE = {"x": 10, "y": 40}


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


def unchosen(player, card=None):
    cards = player.stage.locator(".hand .piece:not(.chosen)")
    return cards.filter(has=player.page.locator(f'[data-card="{card}"]')) if card else cards


def choose(player, *cards):
    for card in cards:
        unchosen(player, card).first.click(position=EDGE)


def use_for(player, use):
    expect(player.button(use)).to_have_class(LIT)
    player.button(use).click()
    assert player.has_turn()


def test_a_game_is_finished_by_clicking_with_every_kind_of_action(ann):
    table = sit_down(ann)
    planting, bet = legal(ann, table, "plant")[0], legal(ann, table, "speculate")[0]
    for use, cards in [("Plant", planting["cards"]), ("Speculate", bet["cards"])]:
        choose(ann, *cards)
        use_for(ann, use)
    for use in ["Market", "Offering"]:
        choose(ann, None, None)
        use_for(ann, use)
    while ann.has_turn():
        ann.button("Pass").click()
    made = moves(ann, table)
    assert made[:2] == [planting, bet]
    assert [move["type"] for move in made[2:5]] == ["market", "offering", "pass"]
    assert ann.view(table)["result"]["reason"] == "played_out"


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
    unchosen(ann).first.focus()
    for key in ["Enter", "ArrowRight", "Space"]:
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
