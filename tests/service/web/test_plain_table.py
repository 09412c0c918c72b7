"""The plain table, and the other pages, for games that have no drawing or a faulty one."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.service.web import odd_games
from tests.service.web.axe import assert_accessible
from tests.service.web.playthrough import by_touch_and_by_keyboard
from tests.service.web.visitor import SMALL_PHONE, Visitor
from tests.support.programs import Kifu


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    odd_games.install(folder)
    with Kifu("serve", cwd=folder, data=folder / "data") as kifu:
        yield kifu


def own_moves(player, table):
    entries = player.api("GET", f"/tables/{table}/entries")["items"]
    return [entry["action"] for entry in entries if entry.get("by") == "player" and entry["seat"] == 0]


def test_the_home_page_rules_and_leaderboard_need_no_cover(ann):
    ann.go("/leaderboards/pick-one")
    expect(ann.page.get_by_text("Nobody has finished a rated game of Pick One")).to_be_visible()
    ann.go("/")
    card = ann.page.get_by_role("listitem", name="Pick One")
    card.get_by_role("button", name="Rules").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("Cup: What the dice are in.")
    ann.page.keyboard.press("Escape")
    card.get_by_role("button", name="Play the bots").click()
    assert ann.has_turn()
    ann.go("/")
    expect(ann.page.get_by_role("region", name="Your turn")).to_contain_text("Pick One")
    # Chromium logs the 404 for each drawing that has no cover.
    ann.errors[:] = [error for error in ann.errors if not error.endswith("/cover.js")]


def test_the_form_takes_each_kind_of_option_and_offers_only_the_games_bots(ann):
    ann.go("/new/pick-one")
    seat = ann.page.get_by_label("Seat 1", exact=True)
    expect(seat.locator("option", has_text="bot")).to_have_text(["Random bot"])
    ann.page.get_by_label("Lowest wins").check()
    ann.page.get_by_label("Bonus").fill("-7")
    ann.page.get_by_label("Sides").select_option("20")
    ann.page.get_by_label("Cup").select_option("Old leather")
    ann.button("Open the table").click()
    expect(ann.page.locator(".table-heading")).to_contain_text("Lowest wins: yes")
    chosen = {"lowest_wins": True, "bonus": -7, "sides": 20, "cup": "old_leather", "bare": None}
    assert ann.view(ann.page.url.rsplit("/", 1)[1])["options"] == chosen


def test_any_state_is_shown_as_text_and_fits_a_phone(visitors):
    ann = visitors("Ann", viewport=SMALL_PHONE)
    ann.open_table("pick-one", ["me"] + ["bot:random"] * 7)
    state = ann.stage.get_by_role("region", name="State")
    expect(state).to_contain_text(odd_games.MARKUP)
    expect(state.get_by_role("row", name=ann.name)).to_contain_text("10H")
    expect(ann.stage.locator(".plate path[d]")).to_have_count(8)
    assert ann.page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    ann.open_table("pick-one", options={"bare": True})
    expect(state).to_have_text("0")


def test_a_move_is_found_and_made_by_keyboard_and_only_when_confirmed(ann, bo):
    table = ann.open_table("pick-one", ["me", f"@{bo.name}"])
    bo.join(table)
    moves, keyboard = ann.stage.get_by_role("radio"), ann.page.keyboard
    expect(moves).to_have_count(1000)
    expect(ann.button("Confirm")).to_be_disabled()
    ann.stage.get_by_role("searchbox").focus()
    keyboard.type("PICK 12")
    bo.api("POST", f"/tables/{table}/moves", decision=bo.view(table)["decision"]["id"], action={"type": "pass"})
    expect(ann.stage.locator(".plate.awaited")).to_have_count(1)
    keyboard.type(" ３\n")
    expect(ann.stage.get_by_role("searchbox")).to_have_value("PICK 12 ３")
    expect(moves).to_have_count(1)
    for key in "Tab", "Space", "Enter":
        keyboard.press(key)
    moves.dblclick()
    keyboard.press("Tab")
    expect(ann.button("Confirm: Pick row 12; column 3")).to_be_focused()
    assert own_moves(ann, table) == []
    keyboard.press("Enter")
    expect(ann.page.locator(".result")).to_contain_text("You won")
    assert own_moves(ann, table) == [{"type": "pick", "row": 12, "column": 3}]


@by_touch_and_by_keyboard
def test_a_game_is_played_with_each_control_in_view(visitors, way):
    playthrough = way(visitors)
    ann = playthrough.player
    table = ann.open_table("pick-one")
    ann.has_turn()
    ann.stage.get_by_role("searchbox").fill("pass")
    ann.stage.get_by_role("searchbox").blur()
    assert_accessible(ann.page)

    def turn():
        playthrough.use(ann.stage.get_by_role("radio", name="Pass"))
        playthrough.use(ann.button("Confirm: Pass"))

    playthrough.to_the_end(turn)
    assert own_moves(ann, table) == [{"type": "pass"}]


def test_an_unlisted_move_can_be_typed_and_then_replayed_audited_and_disputed(ann):
    table, action = ann.open_table("pick-one"), {"type": "pick", "row": 39, "column": 39}
    ann.stage.get_by_text("Type another").click()
    ann.stage.get_by_label("The move, as JSON").fill("{")
    ann.button("Send this move").click()
    expect(ann.notice).to_contain_text("That is not JSON")
    ann.stage.get_by_label("The move, as JSON").fill(json.dumps(action))
    ann.button("Send this move").click()
    ann.page.get_by_role("link", name="Watch the replay").click()
    assert own_moves(ann, table) == [action]

    ann.page.get_by_role("button", name="Picked: seat 0").click()
    expect(ann.page.locator(".caption")).to_contain_text("Picked: seat 0")
    expect(ann.stage).to_contain_text("10H")
    expect(ann.stage.get_by_role("radio")).to_have_count(0)
    ann.button("Explain").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("The move: Pick row 39; column 39.")
    ann.page.keyboard.press("Escape")
    ann.page.get_by_role("link", name="Dispute this").click()
    expect(ann.page.locator(".verdict")).to_contain_text("No fault was found")
    ann.page.get_by_label("What went wrong?").fill("Too easy.")
    ann.button("File the dispute").click()
    expect(ann.page.locator(".dispute")).to_contain_text("Too easy.")


@pytest.mark.parametrize(("game", "logged"), [("unloadable", "did not load"), ("throwing", "no ink")])
def test_a_faulty_drawing_is_logged_and_the_game_is_played_on_the_plain_table(browser, server, game, logged):
    with closing(Visitor(browser, server.url, "Ann")) as ann:
        ann.open_table(game)
        expect(ann.stage).to_contain_text("own drawing failed")
        ann.stage.get_by_role("radio", name="Pass").check()
        ann.button("Confirm: Pass").click()
        expect(ann.page.locator(".result")).to_be_visible()
        assert any(logged in error for error in ann.errors)


def test_a_drawing_needs_only_draw(browser, server):
    with closing(Visitor(browser, server.url, "Ann")) as ann:
        ann.open_table("minimal")
        expect(ann.stage).to_have_text("Drawn by itself")
        ann.button("Rules").click()
        expect(ann.page.get_by_role("dialog")).to_contain_text("no rules page")


def test_the_helpers_that_drawings_may_import_keep_their_names(ann):
    documented = {
        "dom": {"h", "svg"},
        "marks": {"seatMark", "seatClass", "SEAT_SHAPES"},
        "words": {"listed", "counted", "ordinal", "spelled"},
    }
    ann.go("/account")
    for module, names in documented.items():
        assert names <= set(ann.page.evaluate(f"import('/static/shell/{module}.js').then(Object.keys)"))


def test_a_table_whose_game_is_missing_says_so_and_opens_when_it_is_back(browser, tmp_path):
    odd_games.install(tmp_path)
    points = next(tmp_path.glob("*.dist-info/entry_points.txt"))
    installed = points.read_text()
    with Kifu("serve", cwd=tmp_path, data=tmp_path / "data") as kifu, closing(Visitor(browser, kifu.url, "Ann")) as ann:

        def restart(entry_points):
            kifu.stop()
            points.write_text(entry_points)
            kifu.start()

        table = ann.api("POST", "/tables", game="pick-one")["id"]
        ann.api("POST", "/tournaments", name="Cup", game="pick-one")
        restart("")
        ann.go("/tournaments")
        expect(ann.page.get_by_label("My tournaments")).to_contain_text("pick-one · League")
        ann.go("/account")
        expect(ann.page.get_by_role("heading", name="Time off")).to_be_visible()
        ann.go("/")
        expect(ann.page.get_by_role("heading", name="My tables")).to_be_visible()
        ann.go(f"/tables/{table}")
        notice = ann.page.locator("#unavailable")
        expect(notice).to_contain_text("pick-one is not installed")
        expect(ann.page.locator("#connection")).to_be_empty()
        notice.get_by_role("link").click()
        expect(notice).to_be_empty()
        ann.go(f"/tables/{table}")
        expect(notice).to_contain_text("pick-one is not installed")
        restart(installed)
        assert ann.has_turn()
        expect(notice).to_be_empty()
        assert ann.errors == []
