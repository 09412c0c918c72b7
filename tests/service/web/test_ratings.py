from playwright.sync_api import expect

from tests.service.web.visitor import PHONE


def test_an_instant_resignation_costs_the_leaver_and_gains_nothing(visitors, bo):
    ann = visitors("Ann", viewport=PHONE)
    bo.api("PATCH", "/me", bot=True)
    table = ann.open_table("boss", ["me", "open"], rated=True)
    bo.api("POST", f"/tables/{table}/seats")
    ann.api("POST", f"/tables/{table}/resign")
    expect(ann.page.locator(".result")).to_contain_text("nobody gains rating")
    ann.go("/leaderboards/boss")
    rows = ann.page.locator(".ranking tbody th")
    expect(rows).to_contain_text([f"{bo.name} program provisional", f"{ann.name} you provisional"])
    expect(ann.page.get_by_role("row").filter(has_text=bo.name).locator("td")).to_contain_text(["1000", "1", "0"])


def test_a_game_that_everyone_forfeits_shows_no_winner(ann, bo):
    table = ann.open_table("outlaws", ["me", "open"], rated=True, clock={"per_move": 5, "on_timeout": "forfeit"})
    expect(ann.page.locator(".table-heading")).to_contain_text("Rated")
    bo.api("POST", f"/tables/{table}/seats")
    expect(ann.page.locator(".result h2")).to_have_text("Nobody won: everyone left the game")
    expect(ann.page.locator(".result")).not_to_contain_text("1st")
    expect(ann.page.locator(".plate .trouble")).to_have_text(["forfeited", "forfeited"])
    expect(ann.page.locator(".table-heading")).not_to_contain_text("Rated")
    ann.go("/")
    expect(ann.page.locator(".outcome.muted")).to_have_text("Nobody won")


def test_rated_is_offered_only_while_no_seat_has_a_bot(ann):
    ann.go("/new/boss")
    rated, players = ann.page.get_by_role("checkbox"), ann.page.locator("[name=count]")
    rated.check()
    players.select_option("3")
    ann.page.get_by_label("Seat 2", exact=True).select_option("bot:basic")
    expect(rated).to_be_disabled()
    expect(rated).not_to_be_checked()
    players.select_option("2")
    rated.check()
    ann.button("Open the table").click()
    expect(ann.page.locator(".table-heading")).to_contain_text("Rated")
