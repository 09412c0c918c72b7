"""Sets up and plays games of Hearts, for the tests of the pages that all games share."""

from tests.support.short_games import ONE_HAND

BOT = "bot:basic"
# Cards overlap, so only a click on a card's left edge is sure to reach it.
EDGE = {"x": 12, "y": 30}


def pass_three(player):
    for _ in range(3):
        player.stage.locator(".hand .legal").last.click(position=EDGE)
    player.button("Pass left").click()


def play_a_card(player):
    player.stage.locator(".hand .legal").first.click(position=EDGE)


def cards_in(locator):
    return set(locator.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)"))


def invite(host, guest, **terms):
    """Opens a table through the API with a seat kept for the guest, and two bots. Returns its id."""
    return host.api("POST", "/tables", game="hearts", seats=["me", f"@{guest.name}", BOT, BOT], **terms)["id"]


def table_for(host, guest, **terms):
    """Seats both visitors at a game of one hand, with two bots."""
    table = host.open_table("hearts", ["me", f"@{guest.name}", BOT, BOT], options=ONE_HAND, **terms)
    guest.join(table)
    return table


def sit_down(player):
    """Takes the last seat by clicking, so that the browser adds its seed."""
    table = player.open_table("hearts", ["open", BOT, BOT, BOT], options=ONE_HAND)
    player.button("Sit here").click()
    player.has_turn()
    return table


def move_by_api(player, table, view=None):
    decision = (view or player.view(table))["decision"]
    return player.api("POST", f"/tables/{table}/moves", decision=decision["id"], action=decision["legal"][0])["view"]


def finish_by_api(player, table):
    view = player.view(table)
    while view["status"] == "playing":
        view = (
            move_by_api(player, table, view) if view["decision"] else player.view(table, f"after={view['n']}&wait=20")
        )
    return view


def finished_game(player):
    """Plays one hand against bots through the API, unseen by the browser. Returns its last view."""
    return finish_by_api(player, player.api("POST", "/tables", game="hearts", options=ONE_HAND)["id"])


def resigned_game(player):
    """Opens a game against bots and resigns it through the API, unseen by the browser. Returns its id."""
    table = player.api("POST", "/tables", game="hearts", options=ONE_HAND)["id"]
    player.api("POST", f"/tables/{table}/resign")
    return table
