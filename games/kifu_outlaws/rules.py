"""The rules of Outlaws: the set-up, whose decision it is, the facts of an action, the stalemate and the result."""

from collections.abc import Iterator
from functools import reduce

from kifu import Chance, IllegalMove, Result, competition_ranks
from kifu_outlaws import effects, facts
from kifu_outlaws.actions import Ability, Arrange, Movement, OutlawsAction, TokenAction
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.legality import violation
from kifu_outlaws.options import OutlawsOptions
from kifu_outlaws.pieces import CHARACTERS, FIRST_TOKENS, RESTART_TOKENS, SEATS, WIDTH, in_order, other
from kifu_outlaws.state import Outlaws, evolve

SALOON_SIZE = len(CHARACTERS) - WIDTH
TIED_BALLOTS = 3


def start(seats: int, options: OutlawsOptions, chance: Chance) -> list[OutlawsFact]:
    tokens = chance.shuffle("tokens", FIRST_TOKENS)
    return [facts.TokensLaid(tokens[:WIDTH], tokens[WIDTH:], to=()), *(_deal(seat, chance) for seat in range(SEATS))]


def waiting(state: Outlaws) -> tuple[int, ...]:
    match state.phase:
        case "acting":
            return (state.turn,)
        case "defending":
            return (other(state.turn),)
        case "arranging":
            return tuple(seat for seat, side in enumerate(state.sides) if not side.arranged)
        case "over":
            return ()


def lists_all(state: Outlaws, seat: int) -> bool:
    return state.phase != "arranging"


def decide(state: Outlaws, seat: int, action: OutlawsAction, chance: Chance) -> list[OutlawsFact]:
    if broken := violation(state, seat, action):
        raise IllegalMove(broken.code, broken.detail)
    if isinstance(action, Movement):
        direct = list(effects.move(state.sides[seat], seat, action))
    elif isinstance(action, TokenAction):
        direct = list(effects.examine(state, seat, action))
    elif isinstance(action, Ability):
        direct = list(effects.use(state, seat, action))
    elif isinstance(action, Arrange):
        return list(_arrange(state, seat, action, chance))
    else:
        direct = list(effects.defend(state, seat, action))
    return [*direct, *_advance(reduce(evolve, direct, state), chance)]


def result(state: Outlaws) -> Result | None:
    if state.phase != "over":
        return None
    ranks = competition_ranks([seat == state.winner for seat in range(SEATS)])
    return Result(state.victory or "draw", ranks, tuple(side.ballots for side in state.sides))


def _deal(seat: int, chance: Chance) -> facts.Dealt:
    saloon = chance.shuffle(f"saloon:{seat}", [who for who in CHARACTERS if who != "governor"])[:SALOON_SIZE]
    street = chance.shuffle(f"street:{seat}", [who for who in CHARACTERS if who not in saloon])
    return facts.Dealt(seat, street, in_order(saloon), to=(seat,))


def _arrange(state: Outlaws, seat: int, layout: Arrange, chance: Chance) -> Iterator[OutlawsFact]:
    yield facts.Arranged(seat)
    yield facts.LayoutChosen(seat, layout.street, layout.saloon, to=(seat,))
    if state.sides[other(seat)].arranged:
        for owner, side in enumerate(state.sides):
            yield facts.SaloonShown(owner, layout.saloon if owner == seat else side.saloon)
        yield facts.TurnBegan(chance.below("first", SEATS), 1)


def _advance(state: Outlaws, chance: Chance) -> Iterator[OutlawsFact]:
    """Yields the facts that follow an action's direct effects: a restart, the next action or turn, or the end."""
    if state.phase == "defending":
        return
    if state.phase == "over":
        yield _reveal(state)
        return
    if _stalemate(state):
        laid = facts.TokensLaid(chance.shuffle(f"restart:{state.restarts + 1}", RESTART_TOKENS), (), to=())
        yield facts.Restarted(state.restarts + 1)
        yield laid
        state = evolve(state, laid)
    if state.actions_left > 1:
        yield facts.OneActionLeft(state.turn)
    elif state.turn_number < state.max_turns:
        yield facts.TurnBegan(other(state.turn), state.turn_number + 1)
    else:
        yield facts.GameDrawn()
        yield _reveal(state)


def _stalemate(state: Outlaws) -> bool:
    for side in state.sides:
        if side.ballots != TIED_BALLOTS or side.bullets or side.handcuffs:
            return False
    return not any(token and token.kind in ("bullet", "handcuff") for token in state.line + state.stock)


def _reveal(state: Outlaws) -> facts.Revealed:
    return facts.Revealed(tuple(side.street for side in state.sides), state.kinds())
