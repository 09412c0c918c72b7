"""Every address that `main.js` routes to is accessible in both themes, and readable on a phone and a laptop."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig.kifu import ROOT
from tests.service.web.axe import assert_accessible
from tests.service.web.playthrough import NARROW_PHONE, assert_readable
from tests.service.web.scenes import finished_game, invite, move_by_api
from tests.service.web.visitor import LAPTOP, SMALL_PHONE

# Each address, and something that the page has only once it is drawn with what `things_to_show` makes.
PAGES = {
    "/": ".callout",
    "/new/hearts": ".length:not([aria-busy=true])",
    "/tables/{waiting}": ".waiting-room",
    "/tables/{running}": ".chat li",
    "/tables/{finished}": ".result .checked a",
    "/tables/{finished}/replay": ".plot",
    "/tables/{finished}/audit": ".verdict",
    "/tournaments": "a[href$='{tournament}']",
    "/tournaments/new": "form",
    "/tournaments/{tournament}": "h1:has-text('Spring league')",
    "/leaderboards": ".tabs",
    "/disputes": ".dispute",
    "/moderation": ".entries > li",
    "/moderation/players": "form",
    "/moderation/log": ".tabs",
    "/blocks": "button:text('Unblock')",
    "/account": "h1:text-is('Account')",
}
PAGES_SIGNED_OUT = {"/": ".welcome", "/account": "input[type=password]", "/nowhere": "h1:text('Nothing to show')"}


def things_to_show(ann, bo, cy):
    """Gives each of Ann's pages something to list, and returns the ids that their addresses need."""
    ann.api("POST", "/tables", game="hearts")
    finished = finished_game(ann)["id"]
    ann.api("POST", f"/tables/{finished}/disputes", reason="The deal was odd.")
    running = invite(ann, bo, clock={"per_move": 86400})
    bo.api("POST", f"/tables/{running}/seats")
    bo.api("POST", f"/tables/{running}/chat", text="Hello")
    move_by_api(ann, running)
    others = invite(bo, cy)
    cy.api("POST", f"/tables/{others}/seats")
    bo.api("POST", f"/tables/{others}/chat", text="Hurry up")
    cy.api("POST", "/reports", table=others, line=1, reason="Rude.")
    waiting = invite(ann, bo, visibility="public")
    bo.api("DELETE", f"/tables/{waiting}/seats/me")
    for _ in range(3):
        invite(bo, ann)
    ann.api("PUT", f"/me/blocks/{cy.id}")
    tournament = ann.api("POST", "/tournaments", name="Spring league", game="boss")["id"]
    return {"waiting": waiting, "running": running, "finished": finished, "tournament": tournament}


def visit(visitor, address, drawn, counts=0):
    """Loads a page afresh, waits for it and for the header's counts, and checks it at each size."""
    page = visitor.page
    page.goto("about:blank")
    visitor.go(address)
    expect(page.locator(".count")).to_have_count(counts)
    expect(page.locator(f"main:not([inert]) {drawn}").first).to_be_visible()
    for size in NARROW_PHONE, SMALL_PHONE, LAPTOP:
        page.set_viewport_size(size)
        assert_readable(page)
        assert page.locator(".masthead").bounding_box()["height"] <= 56
        if size != SMALL_PHONE:
            assert_accessible(page)


def test_every_route_has_an_address_to_visit():
    source = (ROOT / "service/web/static/main.js").read_text()
    routes = re.findall(r"\[/(.+)/, \(\) => import\(", source)
    assert len(routes) == source.count('import("./pages/') > 0
    addresses = [re.sub(r"{\w+}", "0", address) for address in PAGES]
    reached = {next(route for route in routes if re.match(route, address)) for address in addresses}
    assert reached == set(routes)


def test_every_page_is_accessible_and_fits(visitors, operators, bo):
    ann = operators("Annabella Longname")
    ids = things_to_show(ann, bo, visitors("Cy"))
    for address, drawn in PAGES.items():
        visit(ann, address.format(**ids), drawn.format(**ids), counts=2)


@pytest.mark.parametrize(("address", "drawn"), PAGES_SIGNED_OUT.items())
def test_a_strangers_pages_are_accessible_and_fit(visitors, address, drawn):
    visit(visitors(), address, drawn)
