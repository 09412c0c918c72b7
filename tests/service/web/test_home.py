import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.service.web.playthrough import NARROW_PHONE
from tests.service.web.scenes import BOT, move_by_api, pass_three, resigned_game
from tests.support.live import unique_name


def table_shown(player):
    expect(player.page).to_have_url(re.compile("#/tables/"))
    return player.page.url.rpartition("/")[2]


def box(player, title):
    return player.page.get_by_role("listitem", name=title, exact=True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_rules_and_is_two_clicks_from_a_name(visitors, game):
    stranger = visitors()
    stranger.go("/")
    stranger.page.get_by_label("Choose a name").fill(unique_name("Cy"))
    stranger.button("Start").click()
    expect(stranger.page.get_by_role("heading", name="My tables")).to_be_visible()
    box(stranger, game.title).get_by_role("button", name="Play the bots").click()
    assert stranger.has_turn()
    stranger.button("Rules").click()
    expect(stranger.page.get_by_role("dialog", name=f"How to play {game.title}").locator("h3").first).to_be_visible()


def test_a_name_that_is_taken_is_refused(ann, visitors):
    stranger = visitors()
    stranger.go("/")
    stranger.page.get_by_label("Choose a name").fill(ann.name.upper())
    stranger.button("Start").click()
    refusal = stranger.http.post("/players", json={"name": ann.name.upper()}).json()
    expect(stranger.page.locator(".refusal")).to_have_text(refusal["detail"])


def test_the_client_joins_with_a_seed_and_asks_only_its_server_with_no_token_in_an_address(ann):
    asked = []
    ann.context.on("request", lambda request: asked.append(request.url))
    ann.go("/")
    box(ann, "Hearts").get_by_role("button", name="Play the bots").click()
    pass_three(ann)
    assert re.fullmatch("[0-9a-f]{32}", ann.view(table_shown(ann))["seed"])
    assert [url for url in asked if ann.token in url or not url.startswith(ann.url)] == []


def test_the_form_opens_a_table_on_its_terms_and_the_guest_accepts(ann, bo):
    bo.go("/")
    ann.go("/new/hearts")
    for label, choice in {"Seat 1": "invited", "Seat 2": "bot:random", "Seat 3": BOT}.items():
        ann.page.get_by_label(label, exact=True).select_option(choice)
    ann.page.get_by_label("Name for seat 1").fill(bo.name.lower())
    ann.page.get_by_label("Start score").fill("30")
    ann.page.get_by_label("Clock").select_option(label="15 minutes, plus 10 seconds a move")
    ann.page.get_by_label("Who can see it").select_option("private")
    ann.button("Open the table").click()
    bo.button("Accept").click()
    assert ann.has_turn()
    view = bo.view(table_shown(bo))
    assert (view["options"], view["clock"]["bank"], view["visibility"]) == ({"start_score": 30}, 900, "private")
    assert [seat["level"] for seat in view["seats"]] == [None, None, "random", "basic"]


def test_an_invitation_is_declined(ann, bo):
    ann.open_table("hearts", ["me", f"@{bo.name}", BOT, BOT])
    bo.go("/")
    bo.button("Decline").click()
    expect(bo.page.get_by_role("region", name="Invitations")).to_have_count(0)
    expect(ann.page.get_by_text("Closed seat", exact=True)).to_be_visible()


def test_the_tables_that_wait_for_me_come_first_by_deadline_and_stay_up_to_date(ann, bo):
    later, sooner = (
        ann.api("POST", "/tables", game="hearts", seats=["me", "open", BOT, BOT], clock={"per_move": seconds})["id"]
        for seconds in (9000, 3000)
    )
    ann.go("/")
    for table in later, sooner:
        bo.api("POST", f"/tables/{table}/seats")
    due = ann.page.get_by_role("region", name="Your turn").get_by_role("link")
    expect(due).to_contain_text(["50 minutes", "150 minutes"])
    move_by_api(ann, sooner)
    expect(due).to_have_count(1)


def started(host, guest, **terms):
    table = host.api("POST", "/tables", game="hearts", seats=["me", f"@{guest.name}", BOT, BOT], **terms)["id"]
    guest.api("POST", f"/tables/{table}/seats")
    return table


def row_of(player, table):
    return player.page.get_by_role("listitem").filter(has=player.page.locator(f"[href$='{table}']"))


def test_rows_differ_and_say_who_is_away_and_where_there_is_new_chat(ann, bo):
    first, second = started(ann, bo), started(ann, bo)
    ann.go("/")
    expect(row_of(ann, first)).to_contain_text(f"#{first[-4:]}")
    bo.api("POST", f"/tables/{first}/chat", text="Back soon")
    ann.go("/leaderboards")
    expect(row_of(ann, first)).to_have_count(0)
    ann.go("/")
    expect(row_of(ann, first)).to_contain_text("New chat")
    bo.api("PUT", "/me/vacation", until=(datetime.now(UTC) + timedelta(days=3)).isoformat())
    expect(row_of(ann, first)).to_contain_text(f"{bo.name} is away until")
    expect(row_of(ann, second)).not_to_contain_text("New chat")
    ann.page.evaluate("async (id) => (await import('/static/shell/storage.js')).markRead(id, 1)", first)
    ann.page.reload()
    expect(row_of(ann, first)).to_contain_text("Started")
    expect(row_of(ann, first)).not_to_contain_text("New chat")


def test_a_seat_that_was_left_is_not_shown_as_playing(ann, bo, visitors):
    cy = visitors("Cy")
    table = ann.api("POST", "/tables", game="hearts", seats=["me", "open", "open", BOT])["id"]
    for guest in bo, cy:
        guest.api("POST", f"/tables/{table}/seats")
    ann.api("POST", f"/tables/{table}/resign")
    ann.go("/")
    expect(row_of(ann, table)).to_contain_text("You resigned")


def test_an_old_game_that_has_just_ended_and_a_cancelled_table_are_shown(ann, bo):
    old = ann.api("POST", "/tables", game="hearts")["id"]
    for _ in range(5):
        resigned_game(ann)
    ann.api("POST", f"/tables/{old}/resign")
    for _ in range(6):
        cancelled = bo.api("POST", "/tables", game="boss", seats=["me", f"@{ann.name}"])["id"]
        bo.api("DELETE", f"/tables/{cancelled}")
    ann.go("/")
    expect(row_of(ann, cancelled)).to_contain_text(f"Cancelled by {bo.name}")
    expect(row_of(ann, old)).to_contain_text("Ended")


def test_invitations_state_the_timeout_rule_take_little_room_and_are_declined_together(ann, bo):
    bo.api("PATCH", "/me", bot=True)
    for _ in range(5):
        bo.api("POST", "/tables", game="boss", seats=["me", f"@{ann.name}"])
    ann.go("/")
    invitations = ann.page.get_by_role("region", name="Invitations")
    expect(ann.button("Show all 5")).to_be_visible()
    expect(invitations.get_by_role("listitem")).to_contain_text([f"{bo.name} (program)", "third in a row forfeits"])
    expect(invitations.get_by_role("listitem")).to_have_count(2)
    ann.page.set_viewport_size(NARROW_PHONE)
    answers = invitations.get_by_role("listitem").first.get_by_role("button").all()
    assert max(each.bounding_box()["y"] for each in answers) < answers[0].bounding_box()["y"] + 20
    ann.button("Decline all").click()
    ann.button("Decline them").click()
    expect(invitations).to_have_count(0)
    assert ann.api("GET", "/me/tables")["items"] == []


@pytest.mark.parametrize("answer", ["Accept", "Decline"])
def test_a_stale_invitation_is_cleared_by_either_answer(ann, bo, answer):
    table = bo.api("POST", "/tables", game="boss", seats=["me", f"@{ann.name}"])["id"]
    ann.page.route("**/me/changes?*cursor=*", lambda route: route.abort())
    ann.go("/")
    expect(ann.button(answer)).to_be_visible()
    bo.api("DELETE", f"/tables/{table}")
    ann.button(answer).click()
    expect(ann.page.get_by_role("region", name="Invitations")).to_have_count(0)


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_player_is_told_who_took_a_seat_away_and_nobody_is_blamed_for_one_given_up(ann, bo, visibility):
    declined, lost = (
        bo.api("POST", "/tables", game=game, seats=["me", f"@{ann.name}"], visibility=visibility)["id"]
        for game in ("nile", "boss")
    )
    ann.api("DELETE", f"/tables/{declined}/seats/me")
    ann.go("/")
    expect(ann.button("Accept")).to_have_count(1)
    bo.api("PUT", f"/tables/{lost}/seats/1", seat=BOT)
    told = ann.page.get_by_text("took away your seat")
    expect(told).to_contain_text(f"{bo.name} took away your seat at a table of The Boss.")
    ann.page.reload()
    expect(told).to_have_count(1)
    expect(ann.page.get_by_text("You no longer have a seat")).to_have_count(int(visibility == "private"))
    ann.page.locator(".absence").filter(has=told).get_by_role("button", name="Dismiss").click()
    expect(told).to_have_count(0)


@pytest.mark.parametrize("cause", ["another invitee declined first", "a block", "declined elsewhere"])
def test_a_seat_lost_at_a_private_table_is_told_neutrally_when_the_cause_is_unknown(ann, bo, visitors, cause):
    cy = visitors("Cy")
    table = bo.api("POST", "/tables", game="nile", seats=["me", f"@{ann.name}", f"@{cy.name}"], visibility="private")
    seats = f"/tables/{table['id']}/seats"
    ann.go("/")
    expect(ann.button("Accept")).to_be_visible()
    if cause == "a block":
        bo.api("PUT", f"/me/blocks/{ann.id}")
    elif cause == "declined elsewhere":
        ann.api("DELETE", f"{seats}/me")
    else:
        cy.api("DELETE", f"{seats}/me")
        bo.api("PUT", f"{seats}/1", seat=BOT)
    told = ann.page.locator(".absence")
    expect(told).to_contain_text("You no longer have a seat at a table of Nile.")
    expect(told).not_to_contain_text(bo.name)
    ann.button("Dismiss").click()
    expect(told).to_have_count(0)


def test_a_private_seat_given_up_in_this_browser_is_not_told_but_a_later_removal_is(ann, bo):
    declined, left, lost = (
        bo.api("POST", "/tables", game="nile", seats=["me", f"@{ann.name}"], visibility="private")["id"]
        for _ in range(3)
    )
    bo.api("PUT", f"/tables/{lost}/seats/1", seat=BOT)
    ann.go(f"/tables/{left}")
    ann.button("Decline").click()
    expect(ann.page.get_by_role("heading", name="My tables")).to_be_visible()
    expect(ann.button("Accept")).to_have_count(1)
    with ann.page.expect_request_finished(lambda request: request.method == "DELETE"):
        ann.button("Decline").click()
    expect(ann.button("Accept")).to_have_count(0)
    ann.page.reload()
    # The notices are drawn together, so the one for `lost` shows that the other two were considered.
    told = ann.page.locator(".absence")
    expect(told).to_have_text([re.compile("took away your seat")])

    bo.api("PUT", f"/tables/{declined}/seats/1", seat=f"@{ann.name}")
    bo.api("PUT", f"/me/blocks/{ann.id}")
    expect(told).to_have_text([re.compile("You no longer have a seat"), re.compile("took away your seat")])


def test_notices_are_offered_for_a_slow_game_until_the_offer_is_dismissed(ann, bo):
    offer = ann.page.get_by_role("link", name="Switch on notices")
    live = started(ann, bo, clock={"per_move": 600})
    ann.go("/")
    expect(row_of(ann, live)).to_be_visible()
    expect(offer).to_have_count(0)
    slow = started(ann, bo)
    expect(offer).to_have_attribute("href", "#/account")
    ann.button("No thanks").click()
    ann.page.reload()
    expect(row_of(ann, slow)).to_be_visible()
    expect(offer).to_have_count(0)


def test_the_lobby_lists_public_tables_only(ann, bo, visitors):
    ann.open_table("hearts", ["me", "open", BOT, BOT], visibility="public")
    bo.open_table("hearts", ["me", "open", BOT, BOT])
    stranger = visitors()
    stranger.go("/")
    lobby = stranger.page.get_by_role("region", name="Lobby")
    expect(lobby).to_contain_text(ann.name)
    expect(lobby).not_to_contain_text(bo.name)


def test_a_password_signs_in_another_device_until_that_is_revoked(ann, visitors):
    ann.go("/account")
    ann.page.get_by_label("New password").fill("correct horse")
    ann.button("Set password").click()
    expect(ann.button("Change password")).to_be_visible()
    phone = visitors()
    phone.go("/account")
    phone.page.get_by_label("Name", exact=True).fill(ann.name)
    phone.page.get_by_label("Password").fill("correct horse")
    phone.button("Sign in").click()
    expect(phone.page.get_by_role("heading", name="My tables")).to_be_visible()
    ann.page.reload()
    ann.button("Revoke").click()
    expect(ann.button("Revoke")).to_have_count(0)
    phone.page.reload()
    expect(phone.page.get_by_label("Choose a name")).to_be_visible()


def test_an_account_is_deleted(ann):
    ann.go("/account")
    ann.button("Delete my account").click()
    ann.button("Delete it").click()
    expect(ann.page.get_by_label("Choose a name")).to_be_visible()
    assert ann.http.get("/me").status_code == 401
