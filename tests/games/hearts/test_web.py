import re

from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.feed import entries
from tests.service.web.playthrough import by_touch_and_by_keyboard
from tests.service.web.scenes import (
    BOT,
    EDGE,
    ONE_HAND,
    cards_in,
    finished_game,
    move_by_api,
    pass_three,
    table_for,
)
from tests.service.web.visitor import PHONE, SMALL_PHONE


@by_touch_and_by_keyboard
def test_a_game_is_played_to_its_end_with_each_control_in_view(visitors, way):
    playthrough = way(visitors)
    ann = playthrough.player
    table = ann.open_table("hearts", options=ONE_HAND)
    playable = ann.stage.locator(".hand .legal")
    for _ in range(3):
        playthrough.use(playable.first)
    assert_accessible(ann.page)
    playthrough.use(ann.button("Pass left"))
    playthrough.to_the_end(lambda: playthrough.use(playable.first))
    assert_accessible(ann.page)
    expect(ann.page.get_by_role("columnheader", name="Points left")).to_be_visible()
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
    view = play_until(ann, table, lambda view: len(view["decision"]["legal"]) < len(view["state"]["hand"]))
    assert cards_in(ann.stage.locator(".legal")) == {action["card"] for action in view["decision"]["legal"]}
    with ann.page.expect_response("**/moves") as refusal:
        ann.stage.locator(".barred").first.click(position=EDGE)
    expect(ann.notice).to_contain_text(refusal.value.json()["detail"][:12])
    expect(ann.stage.locator(".legal").first).to_be_visible()
    assert ann.view(table)["n"] == view["n"]


def play_until(player, table, reached):
    """Plays the player's first legal moves through the API, until it is their turn in a view that `reached` accepts."""
    view = player.view(table)
    while not (view["decision"] and reached(view)):
        view = (
            move_by_api(player, table, view) if view["decision"] else player.view(table, f"after={view['n']}&wait=20")
        )
    expect(player.stage).to_have_attribute("data-decision", str(view["decision"]["id"]))
    return view


def test_the_second_half_of_a_double_tap_plays_no_card(visitors):
    ann = visitors("Ann", viewport=SMALL_PHONE, has_touch=True)
    table = ann.open_table("hearts", options={"start_score": 500})
    view = play_until(ann, table, lambda view: len(view["decision"]["legal"]) == len(view["state"]["hand"]))
    card = ann.stage.locator(".hand .legal").first.bounding_box()
    place = card["x"] + card["width"] / 2, card["y"] + card["height"] / 2
    # With the page's timers held, the second tap is as good as immediate, however long the bots take.
    ann.page.evaluate("() => { window.setTimeout = ((set) => (f, ms) => ms !== 500 && set(f, ms))(setTimeout) }")
    ann.page.touchscreen.tap(*place)
    expect(ann.stage.locator(".hand .piece")).not_to_have_count(len(view["state"]["hand"]))
    assert ann.has_turn()
    sent = []
    ann.page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    ann.page.touchscreen.tap(*place)
    assert ann.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", list(place)) == "tap-guard"
    expect(ann.stage).to_have_class(re.compile("my-turn"))
    assert sent == []


def test_the_end_of_a_hand_is_shown_with_its_working_until_it_is_dismissed(visitors):
    ann = visitors("Ann", viewport=SMALL_PHONE)
    table = ann.open_table("hearts", options={"start_score": 500})
    (lost,) = play_until(ann, table, lambda view: view["state"]["history"])["state"]["history"]
    ann.page.reload()
    recap = ann.stage.locator(".recap")
    expect(recap.locator(".sum")).to_have_text([f"500 \N{MINUS SIGN} {points} = {500 - points}" for points in lost])
    expect(recap).to_be_in_viewport(ratio=1)
    hearts, queens = ([*map(int, recap.locator(f"td:nth-child({at})").all_inner_texts())] for at in (2, 3))
    taken = [one + other for one, other in zip(hearts, queens, strict=True)]
    assert lost == ([26 - points for points in taken] if 26 in taken else taken)
    ann.button("Continue").click()
    expect(recap).to_have_count(0)


def test_the_recap_of_a_shot_moon_names_the_shooter_and_charges_everyone_else(ann):
    tricks = [
        [*({"type": "card_played", "card": rank + suit} for suit in "CDHS"), {"type": "trick_taken", "seat": 2}]
        for rank in "23456789TJQKA"
    ]
    earlier = [{"type": "hand_scored", "lost": [13, 5, 8, 0], "moon": None}]
    moon = [{"type": "hand_scored", "lost": [26, 26, 0, 26], "moon": 2}]
    seats = [{"seat": seat, "name": name} for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"])]
    ann.go("/account")
    ann.page.evaluate(
        """async ([view, feed]) => {
          const { recapPanel } = await import("/static/table/recap.js");
          document.body.append(recapPanel(await import("/static/games/hearts/game.js"), view, feed, false));
        }""",
        [{"seats": seats, "options": {"start_score": 30}}, [{"facts": facts} for facts in [earlier, *tricks, moon]]],
    )
    recap = ann.page.get_by_role("region", name="Cy shot the moon")
    expect(recap).to_contain_text("Taking all 26 points costs nothing, and everyone else loses 26.")
    cells = [cell.replace("\N{MINUS SIGN}", "-") for cell in recap.locator("td").all_inner_texts()]
    assert cells == [
        *("0", "0", "17 - 26 = -9"),
        *("0", "0", "25 - 26 = -1"),
        *("13", "13", "22 - 0 = 22"),
        *("0", "0", "30 - 26 = 4"),
    ]


def waiting_for_bo(ann, bo):
    """Plays into the second trick or later, until Bo is to move and Ann is not. Ann sits just after Bo."""
    table = ann.open_table("hearts", [f"@{bo.name}", "me", BOT, BOT], options={"start_score": 500})
    bo.api("POST", f"/tables/{table}/seats")
    while not ((view := bo.view(table))["decision"] and view["state"]["tricks"]):
        for player in bo, ann:
            if player.view(table)["decision"]:
                move_by_api(player, table)
                break
    expect(ann.stage).to_have_attribute("data-n", str(view["n"]))
    return table


def test_a_plan_is_confirmed_shown_withdrawn_and_played_as_promised(ann, bo):
    table = waiting_for_bo(ann, bo)
    plan = ann.stage.get_by_role("group", name="Your plan")

    def make_plan():
        ann.button("Plan ahead").click()
        for suit in "clubs", "diamonds", "spades", "hearts":
            for card in ann.stage.locator(f".hand .legal[aria-label$={suit}]").all()[:1]:
                card.click(position=EDGE)
        ann.button("Review plan").click()
        assert ann.api("GET", f"/tables/{table}/plan")["steps"] == []
        ann.button("Confirm the plan").click()
        expect(plan).to_contain_text("led: play")

    make_plan()
    ann.page.reload()
    ann.button("Withdraw").click()
    expect(plan).to_have_count(0)
    make_plan()
    promised = plan.inner_text()
    while not (planned := [entry for entry in entries(ann, table) if entry.get("by") == "plan"]):
        assert not ann.view(table)["decision"]
        if bo.view(table)["decision"]:
            move_by_api(bo, table)
    expect(plan).to_have_count(0)
    expect(ann.page.locator(".story").get_by_text("Planned")).to_have_count(1)
    card = planned[0]["action"]["card"]
    assert card[0].replace("T", "10") + "♣♦♥♠"["CDHS".index(card[1])] in promised
    assert planned[0]["plan"]["signed"]["key"]


def test_a_turn_that_comes_while_a_plan_is_being_made_takes_no_tap_as_a_move(ann, bo):
    table = waiting_for_bo(ann, bo)
    ann.button("Plan ahead").click()
    while not ann.view(table)["decision"]:
        if bo.view(table)["decision"]:
            move_by_api(bo, table)
    expect(ann.stage).to_contain_text("Your turn has come, so no plan was made.")
    expect(ann.stage.locator(".hand [aria-disabled=false]")).to_have_count(0)
    ann.button("Play my turn").click()
    expect(ann.stage.locator(".hand .legal").first).to_be_visible()


def test_a_plans_words_say_what_the_first_legal_card_will_be(ann):
    def words(hand, trick, cards, *, first_trick=False):
        state = {
            "phase": "playing",
            "hand": hand.split(),
            "trick": [{"seat": seat, "card": card} for seat, card in trick.items()],
            "tricks": [] if first_trick else [{"plays": []}],
            "hearts_broken": False,
        }
        plan = {"steps": [[{"type": "play", "card": card} for card in cards.split()]]}
        said = ann.page.evaluate(
            "([plan, view]) => import('/static/games/hearts/game.js').then((game) => game.planWords(plan, view))",
            [plan, {"you": 0, "state": state}],
        )
        return " ".join(said).replace("\ufe0e", "")

    ann.go("/account")
    assert words("2D 5S 9H", {}, "5S 2D") == (
        "Clubs or spades led: play 5♠. Diamonds led: play 2♦. Hearts led: you are asked."
    )
    assert words("2C 2D 5S 9H", {3: "4C", 0: "KC"}, "9H 5S") == (
        "Clubs or diamonds led: you are asked. Spades led: play 5♠. Hearts led: play 9♥. "
        "If you win this trick: lead 9♥ if hearts are broken by then, and otherwise lead 5♠."
    )
    assert "win" not in words("2C 9H", {3: "KC", 0: "4C"}, "9H")
    assert words("2D QS", {2: "2C"}, "QS 2D", first_trick=True) == "Clubs led: play 2♦."


def test_a_phone_shows_each_page_without_scrolling_sideways(visitors):
    ann = visitors("W" * 30, viewport=PHONE)
    table = finished_game(ann)["id"]
    pages = {f"/tables/{table}": ".result", f"/tables/{table}/replay?at=3&seat=all": ".plot", "/": ".game-cards"}
    for address, drawn in (pages | {f"/tables/{table}/audit": ".verdict", "/new/hearts": "main form"}).items():
        ann.go(address)
        expect(ann.page.locator(drawn)).to_be_visible()
        assert ann.page.locator("html").evaluate("page => page.scrollWidth") == PHONE["width"], address
