"""The test kit of Outlaws. `docs/testing-a-game.md` describes its parts."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import TypeVar

from kifu import Action
from kifu.testing import Position, Story, TypedAction, swapped
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws import facts
from kifu_outlaws.actions import Arrange, Call, Feint, Look, Rearrange, Restock, Saloon, Swap
from kifu_outlaws.pieces import CHARACTERS, TOKENS
from kifu_outlaws.state import Outlaws, Side

Kind = TypeVar("Kind", bound=Action)

OPTIONS = {"max_turns": 50}


def assert_conserved(position: Position[Outlaws]) -> None:
    """Every character, camera and token is accounted for."""
    game = position.state
    for seat, side in enumerate(game.sides):
        assert sorted(side.street + side.saloon) == sorted(CHARACTERS)
        assert len(side.street) == 8
        assert "governor" in side.street
        photographs = sum(isinstance(fact, facts.Photographed) and fact.seat == seat for fact in position.facts)
        assert side.cameras + photographs == 3
        assert len(game.sides[1 - seat].under_camera) <= photographs
        assert min(side.bullets, side.handcuffs, side.cameras) >= 0
    happened = Counter(map(type, position.facts))
    tokens = Counter(token.kind for token in game.line + game.stock if token)
    tokens.update(
        ballot=sum(side.ballots for side in game.sides),
        bullet=sum(side.bullets for side in game.sides) + happened[facts.Shot],
        handcuff=sum(side.handcuffs for side in game.sides) + happened[facts.ArrestTried] + happened[facts.Guarded],
        election=int(game.victory == "election"),
    )
    tokens["handcuff"] -= happened[facts.BanditJailed]
    weapons, restarted = 3 + 3 * game.restarts, game.restarts > 0
    assert tokens == Counter(
        ballot=6, bogus=2 if restarted else 4, bullet=weapons, handcuff=weapons, election=0 if restarted else 1
    )


def any_action(position: Position[Outlaws], seat: int, rng: Random) -> TypedAction:
    """A well-shaped action, which may be illegal."""
    side = position.state.sides[seat]
    kind = rng.choice(list(OUTLAWS.action_kinds))
    columns = rng.sample(range(8), rng.choice((2, 3)) if kind == "rearrange" else 2)
    layout = rng.sample(CHARACTERS, 10) if rng.random() < 0.7 else rng.choices(CHARACTERS, k=10)
    visit = rng.sample([*side.saloon, *(side.street[column] for column in columns)], 2)
    values = {
        "column": columns[0],
        "columns": columns,
        "token": rng.choice(TOKENS),
        "suspect": rng.choice(CHARACTERS),
        "street": layout[:8] if kind == "arrange" else visit,
        "saloon": layout[8:],
    }
    return {"type": kind, **{name: values[name] for name in OUTLAWS.action_kinds[kind].__struct_fields__}}


def twin(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """The story with one secret changed that `seat` may not know."""
    return rng.choice(SECRET_CHANGES)(story, seat, rng)


def swap_for_feint(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """Another seat swapped where it had feinted, or feinted where it had swapped."""
    moves: Iterator[tuple[int, Swap | Feint, Side, set[str]]] = _moves_of_others(story, seat, Swap, Feint)
    options = [
        (index, (Feint if isinstance(action, Swap) else Swap)(action.columns))
        for index, action, side, unseen in moves
        if all(side.street[column] in unseen for column in action.columns)
    ]
    return story.with_move(*rng.choice(options)) if options else None


def other_way_round(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """After a visit to the saloon, another seat's two characters stood in each other's column."""
    options = [
        (index, Saloon(action.columns, action.street[::-1]))
        for index, action, _, unseen in _moves_of_others(story, seat, Saloon)
        if set(action.street) <= unseen
    ]
    return story.with_move(*rng.choice(options)) if options else None


def another_arrangement(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """Another seat lined up two of its characters in each other's column."""
    options = [
        (index, Arrange(tuple(swapped(action.street, a, b)), action.saloon))
        for index, action, _, unseen in _moves_of_others(story, seat, Arrange)
        for a, b in combinations(range(8), 2)
        if {action.street[a], action.street[b]} <= unseen
    ]
    return story.with_move(*rng.choice(options)) if options else None


def another_deal(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """Another seat was dealt a different layout, which no other viewer is ever shown."""
    owner = rng.choice([other for other in (0, 1) if other != seat])
    return story.rigged({f"saloon:{owner}": reversed, f"street:{owner}": reversed})


def other_tokens(story: Story[Outlaws], seat: int | None, rng: Random) -> Story[Outlaws] | None:
    """Two tokens that were never called, and that the viewer never looked at, were shuffled into each other's place."""
    label = "tokens"
    pile: list[int | None] = list(range(13))
    seen: set[int | None] = set()
    positions = story.positions()
    for (mover, action), before, after in zip(story.moves, positions, positions[1:], strict=False):
        happened = after.facts[len(before.facts) :]
        match action:
            case Look(column=column) if mover == seat:
                seen.add(pile[column])
            case Call(column=column):
                seen.add(pile[column])
                if any(isinstance(fact, facts.TokenTaken) for fact in happened):
                    del pile[column]
                    pile.insert(0, pile.pop(7) if len(pile) > 7 else None)
            case Restock(column=column):
                pile = swapped(pile, column, 8)
            case Rearrange(columns=columns):
                for column in columns[1:]:
                    pile = swapped(pile, columns[0], column)
        for fact in happened:
            if isinstance(fact, facts.Restarted):
                label, pile, seen = f"restart:{fact.restart}", list(range(8)), set()
    unseen = [token for token in pile if token is not None and token not in seen]
    if len(unseen) < 2:
        return None
    one, other = rng.sample(unseen, 2)
    return story.rigged({label: lambda tokens: swapped(tokens, one, other)})


SECRET_CHANGES = (swap_for_feint, other_way_round, another_arrangement, another_deal, other_tokens)


def _moves_of_others(
    story: Story[Outlaws], seat: int | None, *kinds: type[Kind]
) -> Iterator[tuple[int, Kind, Side, set[str]]]:
    """Other seats' moves of these kinds: the index, the action, the mover's side, and its unseen characters.

    A character is unseen if it is not face up, and is never shown or sent to the saloon from that move on.
    """
    positions = story.positions()
    for index, (mover, action) in enumerate(story.moves):
        if mover == seat or not isinstance(action, kinds):
            continue
        side, later = positions[index].state.sides[mover], positions[-1].facts[len(positions[index].facts) :]
        unseen = set[str](CHARACTERS) - set(side.under_camera) - ({"bandit"} if side.bandit_jailed else set())
        unseen -= {fact.character for fact in later if isinstance(fact, facts.Shown) and fact.seat == mover}
        unseen -= {fact.went_in for fact in later if isinstance(fact, facts.SaloonVisited) and fact.seat == mover}
        yield index, action, side, unseen
