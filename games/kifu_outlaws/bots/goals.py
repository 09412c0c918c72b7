"""What is worth doing in a position, and roughly how much, where 100 is the game."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kifu_outlaws.bots.memory import Whereabouts
from kifu_outlaws.language import (
    Arrest,
    Call,
    Free,
    Look,
    OutlawsAction,
    Photograph,
    Restock,
    Rob,
    Scout,
    Shoot,
)
from kifu_outlaws.pieces import COLUMNS, FIRST_TOKENS, Character, Characters, other
from kifu_outlaws.reach import RIGHT, covered, escorted
from kifu_outlaws.view import OutlawsSeat, OutlawsState

WIN = 100
BALLOT = 12
WEAPON = 6
GLIMPSE = 2

# Players put the Sheriff and the Reverend where they help, far more often than chance would.
_ON_PURPOSE = 1.5
# Even a Hitman who is surely covered is worth trying at last: spent handcuffs are what ends a deadlock.
_COVER_AT_MOST = 0.85


class Errand(NamedTuple):
    """`action` is worth `worth` when `character` stands in `column`."""

    worth: float
    character: Character
    column: int
    action: OutlawsAction


class Outlook(NamedTuple):
    """A seat's view, its own street, and where the opponent's characters probably stand."""

    seen: OutlawsState
    seat: int
    street: Characters
    odds: Whereabouts

    @property
    def mine(self) -> OutlawsSeat:
        return self.seen.seats[self.seat]

    @property
    def theirs(self) -> OutlawsSeat:
        return self.seen.seats[other(self.seat)]

    def chance(self, character: Character, column: int) -> float:
        """That the opponent has this character in this column."""
        return self.odds[character][column] if character in self.odds and column in COLUMNS else 0.0

    def at_risk(self, character: Character) -> bool:
        """Whether the opponent could win by finding this character of ours where it stands."""
        if character == "governor":
            guarded = self.mine.handcuffs and escorted(self.street, self.seat)
            return bool(self.theirs.bullets) and not guarded
        if character == "hitman":
            return bool(self.theirs.handcuffs) and not (
                character in self.street and covered(self.street, self.seat, character)
            )
        return False


def errands(outlook: Outlook) -> Iterator[Errand]:
    for column in COLUMNS:
        yield from _for_tokens(outlook, column)
        yield from _strikes(outlook, column)
        yield from _inquiries(outlook, column)
    if any(card.jailed for card in outlook.mine.street):
        beside = outlook.street.index("bandit") + RIGHT[outlook.seat]
        if beside in COLUMNS:
            yield Errand(GLIMPSE, "reverend", beside, Free())


def _for_tokens(outlook: Outlook, column: int) -> Iterator[Errand]:
    lead = outlook.mine.ballots - outlook.theirs.ballots
    match outlook.seen.tokens[column]:
        case "election" if lead > 0:
            yield Errand(2 * WIN, "governor", column, Call(column, "election"))
        case "election" if lead < 0 and outlook.seen.stock_size:
            yield Errand(2 * BALLOT, "storekeep", column, Restock(column))
        case "ballot":
            yield Errand(BALLOT, _runner(outlook, column), column, Call(column, "ballot"))
        case "bullet":
            yield Errand(WEAPON, "hitman", column, Call(column, "bullet"))
        case "handcuff":
            yield Errand(WEAPON, "sheriff", column, Call(column, "handcuff"))
        case "hidden":
            odds = _ballot_odds(outlook.seen)
            action = Call(column, "ballot") if odds else Look(column)
            yield Errand(odds * BALLOT + GLIMPSE * (3 if lead > 0 else 1), _runner(outlook, column), column, action)


def _ballot_odds(seen: OutlawsState) -> float:
    visible = Counter(seen.tokens)
    unseen = FIRST_TOKENS.count("ballot") - visible["ballot"] - sum(side.ballots for side in seen.seats)
    return unseen / (visible["hidden"] + seen.stock_size)


def _runner(outlook: Outlook, column: int) -> Character:
    """Who should be shown in this column: whoever stands there, unless that gives too much away."""
    cards = outlook.mine.street
    spare = [
        place
        for place, character in enumerate(outlook.street)
        if character != "governor" and not cards[place].jailed and not outlook.at_risk(character)
    ]
    needed = ("sheriff", "reverend", "hitman")
    return outlook.street[min(spare, key=lambda place: (place != column, outlook.street[place] in needed))]


def _strikes(outlook: Outlook, column: int) -> Iterator[Errand]:
    if outlook.mine.bullets:
        escort = outlook.chance("sheriff", column - 1) + outlook.chance("sheriff", column + 1)
        guard = min(1.0, _ON_PURPOSE * escort) if outlook.theirs.handcuffs else 0.0
        worth = WIN * outlook.chance("governor", column) * (1 - 2 * guard)
        yield Errand(worth - _price(outlook, outlook.mine.bullets), "hitman", column, Shoot())
    if outlook.mine.handcuffs:
        cover = _ON_PURPOSE * outlook.chance("reverend", column + RIGHT[other(outlook.seat)])
        worth = WIN * outlook.chance("hitman", column) * (1 - min(_COVER_AT_MOST, cover))
        yield Errand(worth - _price(outlook, outlook.mine.handcuffs), "sheriff", column, Arrest(column, "hitman"))


def _price(outlook: Outlook, held: int) -> float:
    """Of spending a weapon. It falls as the game drags on."""
    return 25 / held / (1 + (outlook.seen.turn_number or 0) / 20)


def _inquiries(outlook: Outlook, column: int) -> Iterator[Errand]:
    mine, theirs = outlook.mine, outlook.theirs
    governor, hitman, sheriff = (outlook.chance(who, column) for who in ("governor", "hitman", "sheriff"))
    doubt = bool(mine.bullets) * (_doubt(governor) + _doubt(sheriff) / 2) + bool(mine.handcuffs) * _doubt(hitman)
    yield Errand(GLIMPSE * doubt, "indian", column, Scout(column))
    if mine.cameras and not theirs.street[column].camera:
        yield Errand(GLIMPSE * doubt * (0.5 + hitman), "reporter", column, Photograph(column, "hitman"))
    if theirs.handcuffs:
        yield Errand(2 * WEAPON * sheriff, "bandit", column, Rob("sheriff"))
    if theirs.bullets:
        yield Errand(2 * WEAPON * hitman, "bandit", column, Rob("hitman"))


def _doubt(chance: float) -> float:
    return 4 * chance * (1 - chance)
