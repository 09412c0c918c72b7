"""The basic bot of Outlaws: it collects ballots, looks for the election, attacks likely targets, and hides."""

from collections.abc import Iterator, Set

from kifu import Generator, Observation
from kifu_outlaws.actions import (
    Arrange,
    Arrest,
    Feint,
    Intercede,
    OutlawsAction,
    Photograph,
    Restock,
    Saloon,
    Scout,
    Submit,
    Swap,
)
from kifu_outlaws.bots.beliefs import Beliefs, beliefs
from kifu_outlaws.bots.goals import WIN, Goal, Knowledge, goals
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.options import OutlawsOptions
from kifu_outlaws.pieces import COLUMNS, Character, Characters, other
from kifu_outlaws.reach import RIGHT
from kifu_outlaws.view import OutlawsState

OutlawsObservation = Observation[OutlawsState, OutlawsOptions, OutlawsAction, OutlawsFact]
Option = tuple[float, OutlawsAction]

_LEAST_NEEDED_FIRST: Characters = ("mayor", "dancer", "reporter", "storekeep", "bandit", "indian", "reverend")
# The share of a goal's worth given to the move before it, by actions left. With one left, the opponent can respond.
_APPROACH_SHARE = {2: 0.45, 1: 0.3}
_EXPOSED = 0.55


def choose(observation: OutlawsObservation, rng: Generator) -> OutlawsAction:
    view, seat = observation.state, observation.seat
    if view.phase == "arranging":
        return _line_up(seat, rng)
    if view.phase == "defending":
        return Intercede() if Intercede() in observation.legal else Submit()
    feed, legal = observation.feed(), set(observation.legal)
    street = tuple(card.character for card in view.seats[seat].street if card.character)
    knowledge = Knowledge(view, seat, street, beliefs(feed, other(seat), view.seats[other(seat)]))
    options = [_next_step(knowledge, goal, legal) for goal in goals(knowledge) if goal.worth > 0]
    if view.actions_left == 1:
        options += _escapes(knowledge, beliefs(feed, seat, view.seats[seat]), rng)
    worthwhile = [(worth * rng.uniform(0.95, 1), action) for worth, action in options if action in legal]
    if worthwhile:
        return max(worthwhile, key=lambda option: option[0])[1]
    return rng.choice([action for action in observation.legal if isinstance(action, Swap | Feint)])


def _line_up(seat: int, rng: Generator) -> Arrange:
    """Returns a random layout with the Sheriff beside the Governor, and the Reverend covering the Hitman."""
    escort: list[Character] = ["governor", "sheriff"]
    rng.shuffle(escort)
    cover: list[Character] = ["hitman", "reverend"]
    groups: list[list[Character]] = [escort, cover[:: RIGHT[seat]], ["indian"], ["storekeep"], ["reporter"], ["bandit"]]
    rng.shuffle(groups)
    return Arrange(tuple(character for group in groups for character in group), ("dancer", "mayor"))


def _next_step(knowledge: Knowledge, goal: Goal, legal: Set[OutlawsAction]) -> Option:
    """Returns the goal's action if its character is in place, and otherwise the move that puts it there."""
    worth, character, column, action = goal
    street = knowledge.street
    if street[column] == character or (isinstance(action, Arrest | Scout | Photograph | Restock) and action in legal):
        return worth, action
    worth *= _APPROACH_SHARE[knowledge.view.actions_left or 1]
    if character in street:
        return worth, Swap((street.index(character), column)).stored()
    return worth, _fetch(knowledge, character, column)


def _fetch(knowledge: Knowledge, character: Character, column: int) -> Saloon:
    """Returns the saloon visit that puts a character in `column`, and sends the least needed one in."""
    street, cards = knowledge.street, knowledge.mine.street
    free = (street.index(who) for who in _LEAST_NEEDED_FIRST if who in street and who != street[column])
    spare = next(place for place in free if not cards[place].jailed)
    return Saloon((column, spare), (character, street[column])).stored()


def _escapes(knowledge: Knowledge, exposure: Beliefs, rng: Generator) -> Iterator[Option]:
    """Yields moves that hide an exposed character that the opponent could win by attacking."""
    cards = knowledge.mine.street
    for column, character in enumerate(knowledge.street):
        odds = exposure[character][column]
        if odds < _EXPOSED or not knowledge.at_risk(character):
            continue
        if character == "hitman" and cards[column].camera:
            # A face-up Hitman cannot be hidden by a swap, but the saloon is out of the Sheriff's reach.
            yield from ((WIN * odds / 2, visit) for visit in _retreats(knowledge, column))
            continue
        for place in COLUMNS:
            if knowledge.street[place] in _LEAST_NEEDED_FIRST and not cards[place].camera:
                moves: list[Swap | Feint] = [Swap((column, place)), Feint((column, place))]
                yield WIN * odds / 3, rng.choice(moves).stored()


def _retreats(knowledge: Knowledge, column: int) -> Iterator[Saloon]:
    stand_in = knowledge.mine.saloon[0].character
    for place, stays in enumerate(knowledge.street):
        if stand_in and place != column:
            yield Saloon((column, place), (stand_in, stays)).stored()
