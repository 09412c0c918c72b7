"""The course of a game of Outlaws: the set-up, whose decision it is, the stalemate and the end."""

from collections.abc import Iterator
from functools import reduce

from kifu import Chance, IllegalMove, Result, competition_ranks
from kifu_outlaws import deeds, facts
from kifu_outlaws.allowed import objection
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.language import Ability, Arrange, Movement, OutlawsAction, OutlawsOptions, TokenAction
from kifu_outlaws.pieces import CHARACTERS, FIRST_TOKENS, RESTART_TOKENS, SEATS, WIDTH, in_order, other
from kifu_outlaws.state import Outlaws, evolve

SALOON_SIZE = len(CHARACTERS) - WIDTH
TIED_BALLOTS = 3


def start(seats: int, options: OutlawsOptions, chance: Chance) -> list[OutlawsFact]:
    tokens = chance.shuffle("tokens", FIRST_TOKENS)
    return [facts.TokensLaid(tokens[:WIDTH], tokens[WIDTH:], to=()), *(_deal(seat, chance) for seat in range(SEATS))]


def waiting(game: Outlaws) -> tuple[int, ...]:
    match game.phase:
        case "acting":
            return (game.turn,)
        case "defending":
            return (other(game.turn),)
        case "arranging":
            return tuple(seat for seat, side in enumerate(game.sides) if not side.arranged)
        case "over":
            return ()


def lists_all(game: Outlaws, seat: int) -> bool:
    return game.phase != "arranging"


def decide(game: Outlaws, seat: int, action: OutlawsAction, chance: Chance) -> list[OutlawsFact]:
    if broken := objection(game, seat, action):
        raise IllegalMove(broken.code, broken.detail)
    if isinstance(action, Movement):
        deed = list(deeds.move(game.sides[seat], seat, action))
    elif isinstance(action, TokenAction):
        deed = list(deeds.examine(game, seat, action))
    elif isinstance(action, Ability):
        deed = list(deeds.use(game, seat, action))
    elif isinstance(action, Arrange):
        return list(_arrange(game, seat, action, chance))
    else:
        deed = list(deeds.defend(game, seat, action))
    return [*deed, *_go_on(reduce(evolve, deed, game), chance)]


def result(game: Outlaws) -> Result | None:
    if game.phase != "over":
        return None
    ranks = competition_ranks([seat == game.winner for seat in range(SEATS)])
    return Result(game.victory or "draw", ranks, tuple(side.ballots for side in game.sides))


def _deal(seat: int, chance: Chance) -> facts.Dealt:
    saloon = chance.shuffle(f"saloon:{seat}", [who for who in CHARACTERS if who != "governor"])[:SALOON_SIZE]
    street = chance.shuffle(f"street:{seat}", [who for who in CHARACTERS if who not in saloon])
    return facts.Dealt(seat, street, in_order(saloon), to=(seat,))


def _arrange(game: Outlaws, seat: int, layout: Arrange, chance: Chance) -> Iterator[OutlawsFact]:
    yield facts.Arranged(seat)
    yield facts.LayoutChosen(seat, layout.street, layout.saloon, to=(seat,))
    if game.sides[other(seat)].arranged:
        for owner, side in enumerate(game.sides):
            yield facts.SaloonShown(owner, layout.saloon if owner == seat else side.saloon)
        yield facts.TurnBegan(chance.below("first", SEATS), 1)


def _go_on(game: Outlaws, chance: Chance) -> Iterator[OutlawsFact]:
    """What comes after a deed, given the position that it left."""
    if game.phase == "defending":
        return
    if game.phase == "over":
        yield _reveal(game)
        return
    if _stalemate(game):
        laid = facts.TokensLaid(chance.shuffle(f"restart:{game.restarts + 1}", RESTART_TOKENS), (), to=())
        yield facts.Restarted(game.restarts + 1)
        yield laid
        game = evolve(game, laid)
    if game.actions_left > 1:
        yield facts.OneActionLeft(game.turn)
    elif game.turn_number < game.max_turns:
        yield facts.TurnBegan(other(game.turn), game.turn_number + 1)
    else:
        yield facts.GameDrawn()
        yield _reveal(game)


def _stalemate(game: Outlaws) -> bool:
    for side in game.sides:
        if side.ballots != TIED_BALLOTS or side.bullets or side.handcuffs:
            return False
    return not any(token and token.kind in ("bullet", "handcuff") for token in game.line + game.stock)


def _reveal(game: Outlaws) -> facts.Revealed:
    return facts.Revealed(tuple(side.street for side in game.sides), game.kinds())
