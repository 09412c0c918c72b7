import re

import pytest
from playwright.sync_api import expect

from tests.service.web.axe import assert_accessible
from tests.service.web.playthrough import assert_in_view, assert_readable, by_touch_and_by_keyboard
from tests.service.web.visitor import LAPTOP, PHONE, SMALL_PHONE

# By column. Seat 0's Reverend covers the Bandit, and its Mayor helps the Sheriff.
OURS = ["hitman", "mayor", "sheriff", "bandit", "reverend", "storekeep", "governor", "reporter"]
THEIRS = ["governor", "bandit", "dancer", "sheriff", "indian", "storekeep", "reporter", "hitman"]
TALENT = ["governor", "indian", "dancer", "bandit", "reverend", "storekeep", "hitman", "reporter"]
PASS = {"type": "feint", "columns": [4, 5]}
NARROWEST = {"width": 320, "height": 720}
TALLEST_BAR = 260

_SPILLED_OR_OVERLAPPING = """(stage) => {
  const rim = stage.getBoundingClientRect();
  const tags = [...stage.querySelectorAll(".name-tag")].filter((tag) => tag.checkVisibility());
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return [...tags, ...stage.querySelectorAll("button, .plate, .held")].filter((each) => {
    const box = each.getBoundingClientRect();
    const others = tags.includes(each) ? tags.filter((tag) => tag !== each) : [];
    const covered = others.some((tag) => overlap(box, tag.getBoundingClientRect()));
    return covered || box.left < rim.left || box.right > rim.right;
  }).map((each) => each.textContent);
}"""


class Players:
    """Ann is seat 0 and uses the page. Bo uses the API. The deal and who starts are random, so neither matters."""

    def __init__(self, ann, bo, **terms):
        self.ann, self.bo = ann, bo
        self.table = ann.api("POST", "/tables", game="outlaws", seats=["me", "open"], **terms)["id"]
        bo.api("POST", f"/tables/{self.table}/seats")

    def begin(self, ours=OURS):
        self.arrange(self.ann, ours)
        self.arrange(self.bo, THEIRS)
        self.bo_passes()
        self.show(self.ann)
        return self

    def show(self, visitor):
        visitor.go(f"/tables/{self.table}")
        self.caught_up(visitor)

    def caught_up(self, visitor):
        expect(visitor.stage).to_have_attribute("data-n", str(visitor.view(self.table)["n"]))

    def arrange(self, player, street):
        self.move(player, {"type": "arrange", "street": street, "saloon": sorted({*OURS, *THEIRS} - {*street})})

    def move(self, player, action):
        decision = player.view(self.table)["decision"]["id"]
        player.api("POST", f"/tables/{self.table}/moves", decision=decision, action=action)

    def bo_passes(self):
        while self.bo.view(self.table)["decision"]:
            self.move(self.bo, PASS)

    def bo_plays(self, *actions):
        while self.ann.view(self.table)["decision"]:
            self.move(self.ann, {"type": "feint", "columns": [6, 7]})
        for action in actions:
            self.move(self.bo, action)
        self.caught_up(self.ann)

    def made_by(self, *spots, then):
        """The action that the server stores when Ann points at these pieces and then at the offer."""
        self.bo_passes()
        self.caught_up(self.ann)
        point(self.ann, *spots)
        with self.ann.page.expect_response("**/moves") as answer:
            self.ann.button(then).click()
        assert answer.value.ok, answer.value.text()
        self.caught_up(self.ann)
        return answer.value.json()["receipt"]["move"]["action"]

    def refusal(self, *spots):
        point(self.ann, *spots)
        self.ann.page.keyboard.press("Escape")
        return self.ann.notice


@pytest.fixture
def players(ann, bo):
    return Players(ann, bo)


def piece(visitor, spot):
    return visitor.stage.locator(f'[data-key="{spot}"]')


def point(visitor, *spots):
    for spot in spots:
        piece(visitor, spot).click()


def keys(pieces):
    return pieces.evaluate_all("pieces => pieces.map(piece => piece.dataset.key)")


def says(visitor, spot, words):
    expect(piece(visitor, spot)).to_have_accessible_name(re.compile(re.escape(words)))


def own_layout(visitor):
    expect(visitor.button("Ready")).to_be_visible()
    return visitor.stage.locator(".near .name-tag").all_text_contents()


def kept_line_ups(visitor):
    return [
        key for key in visitor.page.evaluate("Object.keys({...localStorage, ...sessionStorage})") if "line-up" in key
    ]


def assert_fits(visitor):
    assert_readable(visitor.page)
    assert visitor.stage.evaluate(_SPILLED_OR_OVERLAPPING) == []


def line_up(player, street):
    # The Governor goes first, as he cannot change places with anyone in the saloon.
    for character in sorted(street, key=lambda character: character != "governor"):
        player.stage.locator(".near").get_by_role("button", name=character).click()
        point(player, f"near:{street.index(character)}")


def test_a_game_is_arranged_and_won_by_clicking(players, ann, bo):
    players.show(ann)
    line_up(ann, OURS)
    players.arrange(bo, THEIRS)
    players.caught_up(ann)
    ann.button("Ready").click()
    expect(ann.stage).to_contain_text("Turn 1 of")
    assert [card["character"] for card in ann.view(players.table)["state"]["seats"][0]["street"]] == OURS
    assert players.made_by("near:0", "far:0", then="Shoot") == {"type": "shoot"}
    assert not ann.has_turn()
    assert ann.view(players.table)["result"] == {"reason": "assassination", "ranks": [1, 2], "scores": [0, 0]}
    says(ann, "far:7", "Hitman")
    expect(ann.page.locator(".result")).to_contain_text(re.compile("You won by assassination.*Ballots"))
    how = "How it was won.*Hitman fired a bullet at column 0.*Governor was shown.*won by shooting the Governor"
    expect(ann.stage.locator(".recap")).to_contain_text(re.compile(how))


def test_the_governor_cannot_be_arranged_into_the_saloon(players, ann):
    players.show(ann)
    ann.stage.get_by_role("button", name="Governor").click()
    expect(ann.stage.locator(".saloon .legal")).to_have_count(0)
    expect(players.refusal("near-saloon:0")).to_contain_text("The Governor never goes into the saloon.")


def test_characters_are_moved_by_pointing(players):
    players.begin()
    assert players.made_by("near:5", "near:1", then="Feint") == {"type": "feint", "columns": [1, 5]}
    assert players.made_by("near:0", "near:7", then="Swap") == {"type": "swap", "columns": [0, 7]}
    visit = players.made_by("near:1", "near-saloon:0", "near:2", then="Sheriff in 1, Indian in 2")
    assert visit == {"type": "saloon", "columns": [1, 2], "street": ["sheriff", "indian"]}
    visit = players.made_by("near-saloon:0", "near:4", "near:3", then="Bandit in 3, Dancer in 4")
    assert visit == {"type": "saloon", "columns": [3, 4], "street": ["bandit", "dancer"]}


def test_tokens_are_looked_at_moved_and_called_by_pointing(players, ann):
    players.begin()
    assert players.made_by("near:1", "token:1", then="Look") == {"type": "look", "column": 1}
    expect(piece(ann, "token:1")).not_to_have_accessible_name(re.compile("face down"))
    assert players.made_by("near:5", "token:6", "token:4", then="Exchange") == {"type": "rearrange", "columns": [4, 6]}
    ring = players.made_by("near:5", "token:6", "token:5", "token:4", then="Send 4 → 6 → 5 → 4")
    assert ring == {"type": "rearrange", "columns": [4, 6, 5]}
    assert players.made_by("near:5", "token:4", "stock:0", then="Restock") == {"type": "restock", "column": 4}
    assert players.made_by("token:0", then="Call bullet") == {"type": "call", "column": 0, "token": "bullet"}


def test_abilities_are_aimed_by_pointing_on_a_phone(visitors, bo):
    ann = visitors("Ann", viewport=PHONE)
    players = Players(ann, bo).begin(TALENT)
    assert players.made_by("near:1", "far:1", then="Scout") == {"type": "scout", "column": 1}
    assert players.made_by("near:2", "far:1", then="Lure") == {"type": "lure", "column": 1}
    says(ann, "far:2", "seen to be the Bandit")
    assert players.made_by("near:3", "far:3", then="Name the Sheriff") == {"type": "rob", "suspect": "sheriff"}
    expect(ann.stage.locator(".gang.near")).to_contain_text("2 handcuffs")
    photograph = players.made_by("near:7", "far:7", then="Name the Hitman")
    assert photograph == {"type": "photograph", "column": 7, "suspect": "hitman"}
    says(ann, "far:7", "Hitman, under a camera")
    assert ann.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_mayor_widens_what_is_marked_for_an_arrest(players, ann):
    players.begin()
    point(ann, "near:2")
    assert keys(ann.stage.locator(".street.far .legal")) == ["far:1", "far:2", "far:3"]
    expect(ann.stage.locator(".about")).to_contain_text("Spends a handcuff")
    assert players.made_by("far:1", then="Name the Bandit") == {"type": "arrest", "column": 1, "suspect": "bandit"}


def test_a_caught_bandit_is_jailed_freed_and_saved_by_pointing(players, ann):
    arrest = {"type": "arrest", "column": 3, "suspect": "bandit"}
    players.begin().bo_plays(PASS, arrest)
    assert players.made_by("near:3", then="Go to jail") == {"type": "submit"}
    says(ann, "near:3", "Bandit, in jail")
    expect(players.refusal("near:3")).to_contain_text("in jail. To free him, point at your Reverend and then at him.")
    assert players.made_by("near:4", "near:3", then="Free") == {"type": "free"}
    players.bo_plays(arrest)
    assert players.made_by("near:4", then="Step in") == {"type": "intercede"}


def test_pointing_at_what_is_not_legal_is_explained(players):
    players.begin()
    expect(players.refusal("near:0", "far:4")).to_contain_text("Your Hitman does not reach column 4.")
    expect(players.refusal("near:1", "far:1")).to_contain_text("Your Mayor can do nothing to the other street.")
    expect(players.refusal("near:1", "token:3")).to_contain_text("only the token in column 1.")
    expect(players.refusal("near:1", "stock:0")).to_contain_text("Only the Storekeep")
    expect(players.refusal("near:6", "near-saloon:1")).to_contain_text("The Governor never goes")


def test_a_shown_character_is_marked_until_shuffles_lose_it(players, ann):
    players.begin().bo_plays({"type": "look", "column": 7})
    says(ann, "far:7", "Hitman, has been shown (Shown)")
    players.bo_plays({"type": "swap", "columns": [2, 7]})
    says(ann, "far:2", "perhaps the Hitman")
    says(ann, "far:7", "perhaps the Hitman")
    players.bo_plays({"type": "feint", "columns": [2, 3]})
    expect(ann.stage.locator(".street.far").get_by_role("button", name="Hitman")).to_have_count(0)


def test_seat_one_sees_the_table_from_its_own_side(players, bo):
    players.begin().show(bo)
    assert keys(bo.stage.locator(".street.near .piece")) == [f"near:{column}" for column in range(7, -1, -1)]
    assert bo.stage.locator(".line .number").all_inner_texts() == list("76543210")
    says(bo, "near:0", "Governor")
    expect(bo.stage.locator(".street.far").get_by_role("button", name="face down")).to_have_count(8)


def test_a_spectator_sees_only_backs_and_can_ask_about_the_saloons(visitors, ann, bo):
    stranger = visitors()
    Players(ann, bo, visibility="public").begin().show(stranger)
    expect(stranger.stage.locator(".street").get_by_role("button", name="face down")).to_have_count(16)
    expect(stranger.stage.locator(".legal")).to_have_count(0)
    point(stranger, "near-saloon:0")
    expect(stranger.stage.locator(".about")).to_contain_text("Scouts the character opposite")


def test_a_replay_with_everything_shown_names_both_streets_and_the_stock(players, ann, bo):
    players.begin()
    bo.api("POST", f"/tables/{players.table}/resign")
    ann.go(f"/tables/{players.table}/replay?seat=all&at={ann.view(players.table)['n'] - 2}")
    says(ann, "far:0", "Governor")
    says(ann, "stock:0", ", ".join(ann.view(players.table, "seat=all")["state"]["secrets"]["stock"][:4]))
    expect(ann.stage.get_by_role("button", name="face down")).to_have_count(0)


def test_a_touch_on_any_shown_character_says_what_it_does(players, ann):
    players.begin().bo_plays({"type": "look", "column": 7}, {"type": "look", "column": 0})
    about = ann.stage.locator(".about")
    point(ann, "far:7")
    expect(about).to_contain_text("Hitman Spends a bullet")
    ann.page.keyboard.press("Escape")
    point(ann, "far-saloon:0")
    expect(about).to_contain_text("Reverend Stops the arrest")
    expect(ann.notice).to_be_empty()
    point(ann, "near:6")
    expect(about).to_contain_text("You do not lead in ballots yet.")
    point(ann, "near:0", "near:0", "near:0", "far:0")
    expect(about).to_contain_text("Governor Calls the election")
    expect(about).not_to_contain_text("You do not lead")


@pytest.mark.parametrize(
    ("street", "hint"),
    [
        (["reverend", *OURS[1:4], "hitman", *OURS[5:]], "your Reverend must have him on his left."),
        ([*OURS[:4], "indian", *OURS[5:]], "your Reverend must leave the saloon and have him on his left."),
    ],
)
def test_a_jailed_bandit_who_is_not_covered_says_what_is_missing(players, ann, street, hint):
    players.begin(street).bo_plays(PASS, {"type": "arrest", "column": 3, "suspect": "bandit"})
    players.made_by("near:3", then="Go to jail")
    expect(players.refusal("near:3")).to_contain_text(hint)


def test_a_robbery_that_finds_nothing_says_why(players, ann):
    news = players.begin().ann.stage.locator(".news")
    players.made_by("near:3", "far:3", then="Name the Sheriff")
    expect(news).to_contain_text("stole a handcuff")
    expect(news).not_to_contain_text("nothing")
    players.made_by("near:3", "far:3", then="Name the Sheriff")
    players.bo_passes()
    players.caught_up(ann)
    expect(news).to_contain_text("He got nothing: the Sheriff had no handcuff.")
    players.made_by("near:3", "far:3", then="Name the Hitman")
    expect(news).to_contain_text("He got nothing: the Sheriff was there instead.")
    told = ann.page.locator(".story li", has_text="He got nothing")
    expect(told).to_contain_text(["the Sheriff had no handcuff.", "the Sheriff was there instead."])


def test_a_second_swap_of_the_same_columns_keeps_the_doubt(players, ann):
    swap = {"type": "swap", "columns": [0, 2]}
    players.begin().bo_plays({"type": "look", "column": 0}, swap)
    players.bo_plays(swap, swap)
    assert keys(ann.stage.locator(".street.far .piece", has_text="Governor?")) == ["far:0", "far:2"]


def test_a_reload_keeps_the_line_up_for_that_table_until_it_is_sent(players, ann, bo):
    other = Players(ann, bo)
    other.show(ann)
    dealt = own_layout(ann)
    ann.go("/")
    expect(ann.stage).to_have_count(0)
    players.show(ann)
    line_up(ann, OURS)
    ann.page.reload()
    assert own_layout(ann)[:8] == [character.title() for character in OURS]
    assert kept_line_ups(ann) == [f"kifu.outlaws.line-up.{players.table}.{ann.id}"]
    other.show(ann)
    ann.page.reload()
    assert own_layout(ann) == dealt
    players.show(ann)
    ann.page.reload()
    ann.button("Ready").click()
    expect(ann.stage.locator(".prompt")).to_contain_text("Waiting for")
    assert [card["character"] for card in ann.view(players.table)["state"]["seats"][0]["street"]] == OURS
    assert kept_line_ups(ann) == []


def test_escape_starts_again_from_the_action_bar(players, ann):
    players.begin()
    point(ann, "near:0", "far:0")
    ann.button("Shoot").press("Escape")
    expect(ann.stage.locator(".chosen, .offers")).to_have_count(0)


@pytest.mark.parametrize("viewport", [NARROWEST, SMALL_PHONE, {"width": 740, "height": 900}, LAPTOP], ids=str)
def test_the_largest_choices_fit_on_screen_with_both_streets(visitors, bo, viewport):
    ann = visitors("Ann", viewport=viewport)
    players = Players(ann, bo).begin(["storekeep", "mayor", "governor", *TALENT[3:5], "sheriff", *TALENT[6:]])
    players.bo_plays({"type": "look", "column": 7}, {"type": "look", "column": 0})
    for spots in ["near:7", "far:7"], ["near:5", "near-saloon:0", "near:4"], ["near:6", "token:6"]:
        point(ann, *spots)
        assert_fits(ann)
        assert ann.stage.locator(".action-bar").bounding_box()["height"] <= TALLEST_BAR
        for control in ann.stage.locator(".prompt, .offers button, .street .piece").all():
            assert_in_view(control)
        ann.button("Cancel").click()
    bo.api("POST", f"/tables/{players.table}/resign")
    ann.go(f"/tables/{players.table}/replay?seat=all&at={ann.view(players.table)['n'] - 2}")
    says(ann, "far:5", "Storekeep")
    assert_fits(ann)


@by_touch_and_by_keyboard
def test_a_game_is_played_to_its_end(visitors, bo, way):
    play = way(visitors)
    ann = play.player
    players = Players(ann, bo)
    players.show(ann)
    for column, character in (6, "Governor"), (0, "Hitman"), (7, "Reporter"):
        play.use(ann.stage.locator(".near").get_by_role("button", name=character))
        play.use(piece(ann, f"near:{column}"))
    assert_fits(ann)
    play.use(ann.button("Ready"))
    expect(ann.stage.locator(".prompt")).to_contain_text("Waiting for")
    players.arrange(bo, THEIRS)
    moves = [
        ("near:7", "far:7", "Name the Hitman"),
        ("near:6", "token:6", "Look"),
        ("near:1", "near:2", "Swap"),
        ("near:0", "far:0", "Shoot"),
    ]

    def let_bo_pass():
        players.bo_passes()
        players.caught_up(ann)

    def turn():
        *spots, offer = moves.pop(0)
        for spot in spots:
            play.use(piece(ann, spot))
        if offer == "Name the Hitman":
            assert_accessible(ann.page)
        with ann.page.expect_response("**/moves"):
            play.use(ann.button(offer))
        let_bo_pass()

    let_bo_pass()
    play.to_the_end(turn)
    assert moves == []
    expect(ann.page.locator(".result h2")).to_have_text("You won by assassination")
    assert_accessible(ann.page)
