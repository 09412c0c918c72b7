"""Outlaws by rules of thumb: gather ballots, find the election, strike at a likely target, and hide when found out."""

from collections.abc import Iterator, Set
from random import Random

from kifu import Observation
from kifu_outlaws.bots.errands import WIN, Errand, Outlook, errands
from kifu_outlaws.bots.memory import Whereabouts, whereabouts
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.language import (
    Arrange,
    Arrest,
    Feint,
    Intercede,
    OutlawsAction,
    OutlawsOptions,
    Photograph,
    Restock,
    Saloon,
    Scout,
    Submit,
    Swap,
)
from kifu_outlaws.pieces import COLUMNS, Character, Characters, other
from kifu_outlaws.reach import RIGHT
from kifu_outlaws.view import OutlawsState

OutlawsSight = Observation[OutlawsState, OutlawsOptions, OutlawsAction, OutlawsFact]
Option = tuple[float, OutlawsAction]

_MOST_SPARE_FIRST: Characters = ("mayor", "dancer", "reporter", "storekeep", "bandit", "indian", "reverend")
# The share of an errand's worth that goes to the move before it, by actions left: with one, the opponent gets a say.
_ON_THE_WAY = {2: 0.45, 1: 0.3}
_FOUND_OUT = 0.55


def choose(sight: OutlawsSight, dice: Random) -> OutlawsAction:
    seen, seat = sight.state, sight.seat
    if seen.phase == "arranging":
        return _line_up(seat, dice)
    if seen.phase == "defending":
        return Intercede() if Intercede() in sight.legal else Submit()
    feed, legal = sight.feed(), set(sight.legal)
    street = tuple(card.character for card in seen.seats[seat].street if card.character)
    outlook = Outlook(seen, seat, street, whereabouts(feed, other(seat), seen.seats[other(seat)]))
    options = [_next_step(outlook, errand, legal) for errand in errands(outlook) if errand.worth > 0]
    if seen.actions_left == 1:
        options += _escapes(outlook, whereabouts(feed, seat, seen.seats[seat]), dice)
    worthwhile = [(worth * dice.uniform(0.95, 1), action) for worth, action in options if action in legal]
    if worthwhile:
        return max(worthwhile, key=lambda option: option[0])[1]
    return dice.choice([action for action in sight.legal if isinstance(action, Swap | Feint)])


def _line_up(seat: int, dice: Random) -> Arrange:
    """The Sheriff beside the Governor and the Hitman under the Reverend's cover, anywhere on the street."""
    escort: list[Character] = ["governor", "sheriff"]
    dice.shuffle(escort)
    cover: list[Character] = ["hitman", "reverend"]
    groups: list[list[Character]] = [escort, cover[:: RIGHT[seat]], ["indian"], ["storekeep"], ["reporter"], ["bandit"]]
    dice.shuffle(groups)
    return Arrange(tuple(character for group in groups for character in group), ("dancer", "mayor"))


def _next_step(outlook: Outlook, errand: Errand, legal: Set[OutlawsAction]) -> Option:
    """The errand's action if it can be done from here, and otherwise the move that gets its character there."""
    worth, character, column, action = errand
    street = outlook.street
    if street[column] == character or (isinstance(action, Arrest | Scout | Photograph | Restock) and action in legal):
        return worth, action
    worth *= _ON_THE_WAY[outlook.seen.actions_left or 1]
    if character in street:
        return worth, Swap((street.index(character), column)).stored()
    return worth, _fetch(outlook, character, column)


def _fetch(outlook: Outlook, character: Character, column: int) -> Saloon:
    """Out of the saloon and into `column`, whose character takes the place of the most spare one."""
    street, cards = outlook.street, outlook.mine.street
    free = (street.index(who) for who in _MOST_SPARE_FIRST if who in street and who != street[column])
    spare = next(place for place in free if not cards[place].jailed)
    return Saloon((column, spare), (character, street[column])).stored()


def _escapes(outlook: Outlook, exposure: Whereabouts, dice: Random) -> Iterator[Option]:
    """Swaps or feints that leave the opponent unsure again of a character that it could win by finding."""
    cards = outlook.mine.street
    for column, character in enumerate(outlook.street):
        odds = exposure[character][column]
        if odds < _FOUND_OUT or not outlook.at_risk(character):
            continue
        if character == "hitman" and cards[column].camera:
            # A face-up Hitman fools nobody, but the saloon is out of the Sheriff's reach.
            yield from ((WIN * odds / 2, visit) for visit in _retreats(outlook, column))
            continue
        for place in COLUMNS:
            if outlook.street[place] in _MOST_SPARE_FIRST and not cards[place].camera:
                yield WIN * odds / 3, dice.choice((Swap, Feint))((column, place)).stored()


def _retreats(outlook: Outlook, column: int) -> Iterator[Saloon]:
    stand_in = outlook.mine.saloon[0].character
    for place, stays in enumerate(outlook.street):
        if stand_in and place != column:
            yield Saloon((column, place), (stand_in, stays)).stored()
