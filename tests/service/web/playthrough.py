"""Plays a game by touch or by keyboard alone, and checks at each step that the player can see what to do."""

from abc import ABC, abstractmethod
from typing import ClassVar

import pytest
from playwright.sync_api import expect

from tests.service.web.visitor import LAPTOP, SMALL_PHONE

NARROW_PHONE = {"width": 320, "height": 640}
SMALLEST_TEXT = 11
MOST_ARROW_PRESSES = 60

# Text in an SVG is measured as it is drawn, after scaling. A game's emblem is a picture, shown at any size.
_SMALL_TEXT = """(smallest) => {
  const small = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!data.trim() || !parent.checkVisibility() || parent.closest(".unseen, title")) continue;
    const isEmblem = parent.closest(":is(.game-card, .table-link) > svg");
    const { a, b } = (!isEmblem && parent.getScreenCTM?.()) || { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(a, b);
    if (size < smallest - 0.01) small.push(`${data} (${size.toFixed(1)} px)`);
  }
  return small;
}"""
_IS_IN_VIEW = """(element) => {
  const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
  const top = document.elementsFromPoint(x + width / 2, y + height / 2).find((each) => !each.matches(".tap-guard"));
  return x >= -1 && y >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1 && element.contains(top);
}"""
_PAST_THE_RIM = """(stage) => {
  const left = stage.getBoundingClientRect().left + stage.clientLeft, right = left + stage.clientWidth;
  const isPast = (box) => box.width && (box.left < left - 1 || box.right > right + 1);
  const drawn = [...stage.querySelectorAll(":not(svg *)")];
  return drawn.filter((each) => isPast(each.getBoundingClientRect())).map((each) => each.outerHTML.slice(0, 80));
}"""
# A word of more than nine letters may be wider than a plate.
_BROKEN_NAMES = """(stage) => [...stage.querySelectorAll(".plate .name")].flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return word.length <= 9 && range.getClientRects().length > 1;
  }).map(([word]) => word))"""


def assert_readable(page):
    """Fails if any text is too small, or the page scrolls sideways."""
    small = page.evaluate(_SMALL_TEXT, SMALLEST_TEXT)
    assert not small, f"{page.url} at {page.viewport_size}: {small}"
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def assert_in_view(locator):
    """Fails unless the element is wholly on screen with nothing over its middle. It does not scroll."""
    # A redraw can replace the element between finding it and measuring it.
    assert any(locator.evaluate(_IS_IN_VIEW) for _ in range(3)), f"{locator} is off screen or covered"


def assert_fits_every_screen(player, *controls):
    """Fails unless the prompt and these controls are in view at each size, with whole names, all inside the rim."""
    for size in NARROW_PHONE, SMALL_PHONE, LAPTOP:
        player.page.set_viewport_size(size)
        player.page.evaluate("scrollTo(0, 0)")
        assert_readable(player.page)
        assert player.stage.evaluate(_PAST_THE_RIM) == [], size
        assert player.stage.evaluate(_BROKEN_NAMES) == [], size
        for control in player.stage.locator(".prompt"), *controls:
            assert_in_view(control)


class Playthrough(ABC):
    SETTINGS: ClassVar[dict]

    def __init__(self, visitors):
        self.player = visitors("Ann", **self.SETTINGS)
        self.page = self.player.page

    @abstractmethod
    def use(self, control):
        """Uses a control, and fails if it or the prompt is not in view."""

    def to_the_end(self, turn):
        """Calls `turn` whenever the page offers a move. It must make one move, through `use`."""
        stage = self.player.stage
        while self.player.has_turn():
            assert_readable(self.page)
            if self.player.button("Continue").count():
                assert_in_view(stage.locator(".recap"))
                self.use(self.player.button("Continue"))
            decision = stage.get_attribute("data-decision")
            turn()
            expect(stage).not_to_have_attribute("data-decision", decision)
        assert_readable(self.page)
        assert_in_view(self.page.locator(".result h2"))
        expect(self.page.locator(".result")).to_be_focused()


class ByTouch(Playthrough):
    SETTINGS: ClassVar = {"viewport": SMALL_PHONE, "has_touch": True}

    def use(self, control):
        assert_in_view(self.player.stage.locator(".prompt"))
        assert_in_view(control)
        control.tap()


class ByKeyboard(Playthrough):
    """Reaches a control with the right arrow, or with Tab from an input, in which the arrows have their own use."""

    SETTINGS: ClassVar = {"viewport": LAPTOP}

    def use(self, control):
        for _ in range(MOST_ARROW_PRESSES):
            if control.evaluate("control => control === document.activeElement"):
                break
            self.page.keyboard.press("Tab" if self.page.locator("input:focus").count() else "ArrowRight")
        expect(control).to_be_focused()
        assert_in_view(self.player.stage.locator(".prompt"))
        assert_in_view(control)
        self.page.keyboard.press("Space")


by_touch_and_by_keyboard = pytest.mark.parametrize("way", [ByTouch, ByKeyboard])
