"""The goals of the basic bot: actions that it would like to take, each with a rough worth. A win is worth 100."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kifu_outlaws.actions import Arrest, Call, Free, Look, OutlawsAction, Photograph, Restock, Rob, Scout, Shoot
from kifu_outlaws.bots.beliefs import Beliefs
from kifu_outlaws.pieces import COLUMNS, FIRST_TOKENS, Character, Characters, other
from kifu_outlaws.reach import RIGHT, covered, escorted
from kifu_outlaws.view import OutlawsSeat, OutlawsState

WIN = 100
BALLOT = 12
WEAPON = 6
INFORMATION = 2

# Players put the Sheriff and the Reverend where they help, far more often than chance would.
_PAIRING_BIAS = 1.5
# Even a Hitman who is surely covered is worth an arrest in the end, because a deadlock lasts until handcuffs are spent.
_COVER_AT_MOST = 0.85


class Goal(NamedTuple):
    """An action, its worth, and the column in which `character` must stand to take it."""

    worth: float
    character: Character
    column: int
    action: OutlawsAction


class Knowledge(NamedTuple):
    """A seat's view, its own street, and where the opponent's characters probably stand."""

    view: OutlawsState
    seat: int
    street: Characters
    odds: Beliefs

    @property
    def mine(self) -> OutlawsSeat:
        return self.view.seats[self.seat]

    @property
    def theirs(self) -> OutlawsSeat:
        return self.view.seats[other(self.seat)]

    def chance(self, character: Character, column: int) -> float:
        """Returns the probability that the opponent has this character in this column."""
        return self.odds[character][column] if character in self.odds and column in COLUMNS else 0.0

    def at_risk(self, character: Character) -> bool:
        """Returns whether the opponent would win by attacking this character of ours where it stands."""
        if character == "governor":
            guarded = self.mine.handcuffs and escorted(self.street, self.seat)
            return bool(self.theirs.bullets) and not guarded
        if character == "hitman":
            return bool(self.theirs.handcuffs) and not (
                character in self.street and covered(self.street, self.seat, character)
            )
        return False


def goals(knowledge: Knowledge) -> Iterator[Goal]:
    for column in COLUMNS:
        yield from _for_tokens(knowledge, column)
        yield from _attacks(knowledge, column)
        yield from _probes(knowledge, column)
    if any(card.jailed for card in knowledge.mine.street):
        beside = knowledge.street.index("bandit") + RIGHT[knowledge.seat]
        if beside in COLUMNS:
            yield Goal(INFORMATION, "reverend", beside, Free())


def _for_tokens(knowledge: Knowledge, column: int) -> Iterator[Goal]:
    lead = knowledge.mine.ballots - knowledge.theirs.ballots
    match knowledge.view.tokens[column]:
        case "election" if lead > 0:
            yield Goal(2 * WIN, "governor", column, Call(column, "election"))
        case "election" if lead < 0 and knowledge.view.stock_size:
            yield Goal(2 * BALLOT, "storekeep", column, Restock(column))
        case "ballot":
            yield Goal(BALLOT, _caller(knowledge, column), column, Call(column, "ballot"))
        case "bullet":
            yield Goal(WEAPON, "hitman", column, Call(column, "bullet"))
        case "handcuff":
            yield Goal(WEAPON, "sheriff", column, Call(column, "handcuff"))
        case "hidden":
            odds = _ballot_odds(knowledge.view)
            action = Call(column, "ballot") if odds else Look(column)
            yield Goal(odds * BALLOT + INFORMATION * (3 if lead > 0 else 1), _caller(knowledge, column), column, action)


def _ballot_odds(view: OutlawsState) -> float:
    visible = Counter(view.tokens)
    unseen = FIRST_TOKENS.count("ballot") - visible["ballot"] - sum(side.ballots for side in view.seats)
    return unseen / (visible["hidden"] + view.stock_size)


def _caller(knowledge: Knowledge, column: int) -> Character:
    """Returns who should call this column's token: whoever stands there, unless showing them is dangerous."""
    cards = knowledge.mine.street
    spare = [
        place
        for place, character in enumerate(knowledge.street)
        if character != "governor" and not cards[place].jailed and not knowledge.at_risk(character)
    ]
    needed = ("sheriff", "reverend", "hitman")
    return knowledge.street[min(spare, key=lambda place: (place != column, knowledge.street[place] in needed))]


def _attacks(knowledge: Knowledge, column: int) -> Iterator[Goal]:
    if knowledge.mine.bullets:
        escort = knowledge.chance("sheriff", column - 1) + knowledge.chance("sheriff", column + 1)
        guard = min(1.0, _PAIRING_BIAS * escort) if knowledge.theirs.handcuffs else 0.0
        worth = WIN * knowledge.chance("governor", column) * (1 - 2 * guard)
        yield Goal(worth - _price(knowledge, knowledge.mine.bullets), "hitman", column, Shoot())
    if knowledge.mine.handcuffs:
        cover = _PAIRING_BIAS * knowledge.chance("reverend", column + RIGHT[other(knowledge.seat)])
        worth = WIN * knowledge.chance("hitman", column) * (1 - min(_COVER_AT_MOST, cover))
        yield Goal(worth - _price(knowledge, knowledge.mine.handcuffs), "sheriff", column, Arrest(column, "hitman"))


def _price(knowledge: Knowledge, held: int) -> float:
    """Returns the cost of spending a weapon, which falls as the game goes on."""
    return 25 / held / (1 + (knowledge.view.turn_number or 0) / 20)


def _probes(knowledge: Knowledge, column: int) -> Iterator[Goal]:
    mine, theirs = knowledge.mine, knowledge.theirs
    governor, hitman, sheriff = (knowledge.chance(who, column) for who in ("governor", "hitman", "sheriff"))
    about_a_shot = bool(mine.bullets) * (_uncertainty(governor) + _uncertainty(sheriff) / 2)
    uncertainty = about_a_shot + bool(mine.handcuffs) * _uncertainty(hitman)
    yield Goal(INFORMATION * uncertainty, "indian", column, Scout(column))
    if mine.cameras and not theirs.street[column].camera:
        yield Goal(INFORMATION * uncertainty * (0.5 + hitman), "reporter", column, Photograph(column, "hitman"))
    if theirs.handcuffs:
        yield Goal(2 * WEAPON * sheriff, "bandit", column, Rob("sheriff"))
    if theirs.bullets:
        yield Goal(2 * WEAPON * hitman, "bandit", column, Rob("hitman"))


def _uncertainty(chance: float) -> float:
    return 4 * chance * (1 - chance)
