import re

from playwright.sync_api import expect

from tests.service.web.axe import assert_fits_and_is_accessible
from tests.service.web.playthrough import NARROW_PHONE


def choose(visitor, label, choice):
    visitor.page.get_by_role("combobox", name=re.compile(f"^{label}")).select_option(choice)


def pace(visitor, name):
    return visitor.page.get_by_role("radio", name=name)


def length(visitor):
    return visitor.page.locator(".length")


def opened(visitor):
    visitor.button("Open the table").click()
    visitor.page.wait_for_url(re.compile("#/tables/"))
    return visitor.view(visitor.page.url.rsplit("/", 1)[1])


def test_over_days_opens_a_short_game_with_time_off_and_says_how_long_it_takes(ann):
    ann.go("/new/hearts")
    expect(pace(ann, "Over days")).to_be_checked()
    twice = ann.api("GET", '/length?game=hearts&options={"start_score":18}')["days"][1]
    expect(length(ann)).to_contain_text(f"About {int(twice['mean'] + 0.5)} days, if everyone looks twice a day.")
    expect(length(ann)).not_to_contain_text("more than a month")
    ann.page.get_by_label("Days of time off").fill("21")
    view = opened(ann)
    assert view["options"] == {"start_score": 18}
    assert view["clock"] == {"per_move": 3 * 86400, "on_timeout": "stand_in", "vacation": 21}
    expect(ann.page.get_by_role("main")).to_contain_text("the third in a row forfeits · 21 days off each")


def test_live_opens_the_whole_game_on_a_short_clock_with_no_time_off(ann):
    ann.go("/new/hearts")
    pace(ann, "Live").check()
    expect(length(ann)).to_contain_text(re.compile(r"About \d\d minutes of play"))
    expect(ann.page.get_by_label("Days of time off")).to_be_hidden()
    view = opened(ann)
    assert (view["options"], view["clock"]["per_move"], view["clock"]["vacation"]) == ({"start_score": 100}, 120, 0)


def test_the_length_follows_the_options_the_bots_and_the_clock(ann):
    ann.go("/new/hearts")
    ann.page.get_by_label("Start score").fill("100")
    expect(length(ann)).to_contain_text("That is more than a month. For play over days, try start score 18.")
    with_four_people = length(ann).text_content()
    choose(ann, "Seat 1", "bot:basic")
    expect(length(ann)).not_to_have_text(with_four_people)
    expect(length(ann)).to_contain_text(re.compile(r"About \d months, if everyone looks twice a day"))
    choose(ann, "Clock", "30 seconds a move")
    expect(pace(ann, "Live")).to_be_checked()
    expect(length(ann)).to_contain_text("if everyone stays")
    choose(ann, "Seat 2", "bot:basic")
    choose(ann, "Seat 3", "bot:random")
    expect(length(ann)).to_contain_text("Bots answer at once")
    ann.page.get_by_label("Start score").fill("501")
    expect(length(ann)).to_contain_text("Use a number from 1 to 500.")


def test_a_game_that_suggests_nothing_shorter_says_so(ann):
    ann.go("/new/nile")
    choose(ann, "Players", "6")
    expect(length(ann)).to_contain_text(re.compile(r"About 2\d days"))
    long = {"games": 1, "minutes": 9, "days": [{"looks": looks, "mean": 45, "p90": 50} for looks in (1, 2, 4)]}
    ann.page.route("**/v1/length?*", lambda route: route.fulfill(json=long))
    ann.go("/new/boss")
    expect(length(ann)).to_contain_text("That is more than a month. This game suggests no shorter options.")


def test_the_form_states_what_a_timeout_costs(ann):
    ann.go("/new/outlaws")
    expect(ann.page.get_by_text("The third timeout in a row forfeits the seat.")).to_be_visible()
    choose(ann, "When time runs out", "forfeit")
    expect(ann.page.get_by_text("One missed deadline loses the game.")).to_be_visible()
    assert opened(ann)["clock"]["on_timeout"] == "forfeit"


def test_a_private_table_asks_for_names_with_or_without_the_at_sign(visitors, bo):
    ann, cy = visitors("Ann", viewport=NARROW_PHONE), visitors("Cy")
    ann.go("/new/nile")
    choose(ann, "Who can see it", "private")
    choose(ann, "Players", "3")
    expect(ann.page.locator("option[value=open]:enabled")).to_have_count(0)
    ann.page.get_by_label("Name for seat 1").fill(f"@{bo.name}")
    third = ann.page.get_by_label("Name for seat 2")
    third.fill("nobody at all")
    ann.button("Open the table").click()
    expect(third).to_have_accessible_description("Nobody here has that name. Check the spelling.")
    expect(length(ann)).not_to_have_attribute("aria-busy", "true")
    assert_fits_and_is_accessible(ann.page)
    third.fill(cy.name)
    assert [seat["player"] for seat in opened(ann)["seats"]] == [ann.id, bo.id, cy.id]
