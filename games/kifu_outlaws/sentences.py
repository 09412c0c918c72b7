"""A sentence for each fact of Outlaws."""

from collections.abc import Iterable, Sequence

from kifu import listed
from kifu_outlaws import facts
from kifu_outlaws.facts import OutlawsFact, Victory
from kifu_outlaws.pieces import Character, Characters, Columns, Token, other

_A_TOKEN: dict[Token, str] = {
    "ballot": "a ballot",
    "bogus": "a bogus ballot",
    "bullet": "a bullet",
    "handcuff": "a handcuff",
    "election": "the election",
}
_WON: dict[Victory, str] = {
    "election": "won the election",
    "assassination": "won by shooting the Governor",
    "arrest": "won by arresting the Hitman",
}


def tell(fact: OutlawsFact, names: Sequence[str]) -> str:
    if isinstance(fact, facts.FeedOnlyFact):
        return _feed_only(fact, names)
    if isinstance(fact, facts.ProgressFact):
        return _progress(fact, names)
    if isinstance(fact, facts.LineFact):
        return _line(fact, names)
    name, rival = names[fact.seat], names[other(fact.seat)]
    return _layout(fact, name, rival) if isinstance(fact, facts.LayoutFact) else _ability(fact, name, rival)


def _feed_only(fact: facts.FeedOnlyFact, names: Sequence[str]) -> str:
    match fact:
        case facts.Shown(seat=seat, column=column, character=character):
            return f"{names[seat]}'s {character.title()} was shown in column {column}."
        case facts.SwappedOrFeinted(seat=seat, columns=columns):
            return f"{names[seat]} swapped the characters in {_columns(columns)}, or pretended to."
        case facts.Feinted(seat=seat, columns=columns):
            return f"{names[seat]} only pretended: {_columns(columns)} are as they were."
        case facts.Looked(seat=seat, column=column):
            return f"{names[seat]} looked at the token in column {column}."
        case facts.Scouted(seat=seat, column=column):
            return f"{names[seat]}'s Indian scouted column {column}."
        case facts.RobberyTried(seat=seat, column=column, suspect=suspect):
            return f"{names[seat]}'s Bandit held up column {column}, hoping for {_the(suspect)}."
        case facts.SaloonShown(seat=seat, saloon=saloon):
            return f"{names[seat]} has {listed([*map(_the, saloon)])} in the saloon."
        case facts.Revealed(streets=streets, tokens=tokens):
            sides = "; ".join(f"{name} had {_row(street)}" for name, street in zip(names, streets, strict=True))
            return f"Everything was turned face up. From column 0, {sides}; the tokens were {_kinds(tokens)}."


def _progress(fact: facts.ProgressFact, names: Sequence[str]) -> str:
    match fact:
        case facts.OneActionLeft(seat=seat):
            return f"{names[seat]} has one action left."
        case facts.TurnBegan(seat=seat, turn_number=number):
            return f"Turn {number} is {names[seat]}'s."
        case facts.Arranged(seat=seat):
            return f"{names[seat]} finished arranging."
        case facts.Restarted():
            return "Stalemate: the tokens give way to 2 bogus ballots, 3 bullets and 3 handcuffs, shuffled."
        case facts.GameWon(seat=seat, reason=reason):
            return f"{names[seat]} {_WON[reason]}."
        case facts.GameDrawn():
            return "That was the last turn, so the game is a draw."


def _line(fact: facts.LineFact, names: Sequence[str]) -> str:
    match fact:
        case facts.TokenSeen(seat=seat, column=column, token=token):
            return f"{names[seat]} saw {_A_TOKEN[token]} in column {column}."
        case facts.Called(seat=seat, column=column, token=token, found=found):
            outcome = "and was right" if token == found else f"but found {_A_TOKEN[found]}"
            return f"{names[seat]} called {_A_TOKEN[token]} in column {column}, {outcome}."
        case facts.TokenTaken(seat=seat, column=column, token=token):
            return f"{names[seat]} took {_A_TOKEN[token]} from column {column}."
        case facts.Rearranged(seat=seat, columns=(a, b, c)):
            return f"{names[seat]}'s Storekeep moved the tokens from column {a} to {b}, {b} to {c} and {c} to {a}."
        case facts.Rearranged(seat=seat, columns=columns):
            return f"{names[seat]}'s Storekeep swapped the tokens in {_columns(columns)}."
        case facts.Restocked(seat=seat, column=column):
            return f"{names[seat]}'s Storekeep swapped the token in column {column} with the top of the stock."
        case facts.TokensLaid(tokens=tokens, stock=stock):
            stocked = f"The stock, from the top, is {_kinds(stock)}." if stock else "There is no stock."
            return f"The tokens were laid face down, from column 0: {_kinds(tokens)}. {stocked}"


def _layout(fact: facts.LayoutFact, name: str, rival: str) -> str:
    match fact:
        case facts.Swapped(columns=columns):
            return f"{name}'s characters in {_columns(columns)} traded places."
        case facts.SaloonVisited(columns=columns, came_out=came_out, went_in=went_in, face_up=face_up):
            visit = f"{name}'s {came_out.title()} left the saloon and {_the(went_in)} went in, by {_columns(columns)}."
            return f"{visit} Face up: {_places(columns, face_up)}." if any(face_up) else visit
        case facts.PlacesTaken(columns=columns, street=street):
            return f"{name} now has {_places(columns, street)}."
        case facts.Lured(column=column, facing=facing):
            return f"{name}'s Dancer made {rival}'s characters in {_columns((column, facing))} trade places."
        case facts.Dealt(street=street, saloon=saloon):
            return f"{name} was dealt, from column 0, {_row(street)}, with {_row(saloon)} in the saloon."
        case facts.LayoutChosen(street=street, saloon=saloon):
            return f"{name} lined up, from column 0, {_row(street)}, with {_row(saloon)} in the saloon."


def _ability(fact: facts.AbilityFact, name: str, rival: str) -> str:
    match fact:
        case facts.Shot(column=column):
            return f"{name}'s Hitman fired a bullet at column {column}."
        case facts.Guarded():
            return f"{name}'s Sheriff saved the Governor and handcuffed {rival}'s Hitman."
        case facts.ArrestTried(column=column, suspect=suspect):
            return f"{name}'s Sheriff spent a handcuff on column {column}, suspecting {_the(suspect)}."
        case facts.BanditCaught():
            return f"{name}'s Bandit was caught, and goes to jail unless the Reverend steps in."
        case facts.BanditJailed():
            return f"{name}'s Bandit went to jail, and {rival} got the handcuff back."
        case facts.Interceded():
            return f"{name}'s Reverend stepped in and stopped the arrest."
        case facts.BanditFreed():
            return f"{name}'s Reverend freed the Bandit."
        case facts.Photographed(column=column, suspect=suspect):
            return f"{name}'s Reporter spent a camera on column {column}, naming {_the(suspect)}."
        case facts.CameraPlaced(character=character):
            return f"{name}'s {character.title()} is under a camera, and stays face up."
        case facts.TokenStolen(token=token):
            return f"{name}'s Bandit stole {_A_TOKEN[token]} from {rival}."


def _the(character: Character) -> str:
    return f"the {character.title()}"


def _row(characters: Characters) -> str:
    return listed([character.title() for character in characters])


def _kinds(tokens: Iterable[Token | None]) -> str:
    return listed([token or "none" for token in tokens])


def _columns(columns: Columns) -> str:
    return f"columns {listed([*map(str, columns)])}"


def _places(columns: Columns, characters: Sequence[Character | None]) -> str:
    return listed([f"{_the(who)} in column {column}" for column, who in zip(columns, characters, strict=True) if who])
