"""One game in Firefox, from signing up to its audit. The other browser tests use Chromium."""

import httpx
import pytest

from tests.service.web.firefox import firefox_tab
from tests.service.web.scenes import BOT
from tests.support.programs import Kifu, need
from tests.support.short_games import ONE_HAND

USABLE = '//button[not(@aria-disabled="true" or @aria-pressed="true" or contains(@aria-label, "not playable"))]'


@pytest.fixture
def site(tmp_path):
    with Kifu("serve", data=tmp_path) as kifu:
        yield kifu.url


@pytest.fixture
def tab():
    need("firefox-esr")
    with firefox_tab() as tab:
        yield tab
    assert tab.errors == []


def use_a_card(tab):
    """Presses Enter on the first card that can be used. Returns false if there is none yet."""
    cards = tab.all("Your hand", USABLE)
    if cards:
        tab.press("Enter", on=cards[0])
    return bool(cards)


def test_a_game_is_played_audited_and_replayed(tab, site):
    with httpx.Client(base_url=f"{site}/v1", trust_env=False) as api:
        host = {"Authorization": f"Bearer {api.post('/players', json={'name': 'Host'}).json()['token']}"}
        terms = {"game": "hearts", "seats": ["open", BOT, BOT, BOT], "options": ONE_HAND}
        table = f"{site}/#/tables/{api.post('/tables', json=terms, headers=host).json()['id']}"

    tab.go(site)
    tab.call("() => localStorage.setItem('kifu.pace', '\"instant\"')")
    tab.press(*"Ann", "Enter", on=tab.find("Choose a name"))
    tab.until(lambda: not tab.all("Choose a name"))
    tab.go(table)
    tab.click("Sit here")
    for _ in range(3):
        tab.until(lambda: use_a_card(tab))
    tab.click("Pass left")
    for trick in range(1, 14):
        tab.until(lambda trick=trick: f"Trick {trick} of 13" in tab.text() and use_a_card(tab))
    tab.find("Result")

    tab.go(f"{table}/audit")
    assert tab.text(tab.find("Checked in this browser")).count("✓ Yes") == 7
    assert "The server could not choose the shuffle." in tab.text()
    assert "This device signed the request for the seat and 14 moves." in tab.text()

    tab.go(f"{table}/replay?at=20&seat=0")
    tab.press("ArrowDown", on=tab.find("View"))
    tab.until(lambda: tab.call("() => location.hash").endswith("at=20&seat=1"))
    tab.press("ArrowRight")
    tab.until(lambda: "at=21" in tab.call("() => location.hash"))
    assert tab.call("() => location.hash").endswith("seat=1")
