from playwright.sync_api import expect

from tests.service.web.feed import moves
from tests.service.web.visitor import PHONE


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


def test_a_game_is_finished_by_clicking_with_every_kind_of_action(ann):
    table = sit_down(ann)
    click(ann, "Detroit", "Expert 4", "Occasional 1", "Confirm")
    play_a_card(ann)
    while ann.has_turn():
        click(ann, "Send nobody")
        play_a_card(ann)
    made, view = moves(ann, table), ann.view(table)
    assert made[0] == {"type": "send", "city": "detroit", "experts": 2, "occasionals": 1}
    assert [move["type"] for move in made[1:4]] == ["play", "hold", "play"]
    assert view["result"]["reason"] == "played_out"
    bot, own = (f"${view['result']['scores'][seat]}" for seat in (1, 0))
    expect(ann.stage.locator(".money")).to_have_text([bot, own])
    expect(ann.stage.locator(".round-rewards h2")).to_have_text(f"Rewards of round {view['state']['round']}")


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
    ann.button("New York").focus()
    for key in ["ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter"]:
        ann.page.keyboard.press(key)
    expect(ann.stage.locator(".hand .legal").first).to_be_focused()
    for key in ["ArrowRight", "Enter"]:
        ann.page.keyboard.press(key)
    assert ann.has_turn()
    sending = {"type": "send", "city": "boston", "experts": 1, "occasionals": 0}
    assert moves(ann, table) == [sending, {"type": "play", "card": card}]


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
