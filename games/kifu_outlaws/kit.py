"""What the conformance suite needs to know about Outlaws."""

from collections import Counter
from itertools import combinations

from kifu.testing import swapped
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws import facts
from kifu_outlaws.actions import Arrange, Call, Feint, Look, Rearrange, Restock, Saloon, Swap
from kifu_outlaws.pieces import CHARACTERS, TOKENS

OPTIONS = {"max_turns": 50}


def assert_conserved(position):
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


def any_action(position, seat, dice):
    side = position.state.sides[seat]
    kind = dice.choice(list(OUTLAWS.action_kinds))
    columns = dice.sample(range(8), dice.choice((2, 3)) if kind == "rearrange" else 2)
    layout = dice.sample(CHARACTERS, 10) if dice.random() < 0.7 else dice.choices(CHARACTERS, k=10)
    visit = dice.sample([*side.saloon, *(side.street[column] for column in columns)], 2)
    values = {
        "column": columns[0],
        "columns": columns,
        "token": dice.choice(TOKENS),
        "suspect": dice.choice(CHARACTERS),
        "street": layout[:8] if kind == "arrange" else visit,
        "saloon": layout[8:],
    }
    return {"type": kind, **{name: values[name] for name in OUTLAWS.action_kinds[kind].__struct_fields__}}


def twin(story, seat, dice):
    return dice.choice(SECRET_CHANGES)(story, seat, dice)


def swap_for_feint(story, seat, dice):
    """Another seat swapped where it had feinted, or feinted where it had swapped."""
    options = [
        (index, (Feint if isinstance(action, Swap) else Swap)(action.columns))
        for index, action, side, unseen in _moves_of_others(story, seat, Swap | Feint)
        if all(side.street[column] in unseen for column in action.columns)
    ]
    return story.with_move(*dice.choice(options)) if options else None


def other_way_round(story, seat, dice):
    """After a visit to the saloon, another seat's two characters stood in each other's column."""
    options = [
        (index, Saloon(action.columns, action.street[::-1]))
        for index, action, _, unseen in _moves_of_others(story, seat, Saloon)
        if set(action.street) <= unseen
    ]
    return story.with_move(*dice.choice(options)) if options else None


def another_arrangement(story, seat, dice):
    """Another seat lined up two of its characters in each other's column."""
    options = [
        (index, Arrange(tuple(swapped(action.street, a, b)), action.saloon))
        for index, action, _, unseen in _moves_of_others(story, seat, Arrange)
        for a, b in combinations(range(8), 2)
        if {action.street[a], action.street[b]} <= unseen
    ]
    return story.with_move(*dice.choice(options)) if options else None


def another_deal(story, seat, dice):
    """Another seat was dealt a different layout, which is nobody else's business once it has arranged."""
    owner = dice.choice([other for other in (0, 1) if other != seat])
    return story.rigged({f"saloon:{owner}": reversed, f"street:{owner}": reversed})


def other_tokens(story, seat, dice):
    """Two tokens that were never called, and that the viewer never looked at, were shuffled into each other's place."""
    label, pile, seen = "tokens", list(range(13)), set()
    positions = list(story.positions())
    for (mover, action), before, after in zip(story.moves, positions, positions[1:], strict=False):
        happened = {type(fact): fact for fact in after.facts[len(before.facts) :]}
        match action:
            case Look(column=column) if mover == seat:
                seen.add(pile[column])
            case Call(column=column):
                seen.add(pile[column])
                if facts.TokenTaken in happened:
                    del pile[column]
                    pile.insert(0, pile.pop(7) if len(pile) > 7 else None)
            case Restock(column=column):
                pile = swapped(pile, column, 8)
            case Rearrange(columns=columns):
                for column in columns[1:]:
                    pile = swapped(pile, columns[0], column)
        if facts.Restarted in happened:
            label, pile, seen = f"restart:{happened[facts.Restarted].restart}", list(range(8)), set()
    unseen = [token for token in pile if token is not None and token not in seen]
    if len(unseen) < 2:
        return None
    one, other = dice.sample(unseen, 2)
    return story.rigged({label: lambda tokens: swapped(tokens, one, other)})


SECRET_CHANGES = (swap_for_feint, other_way_round, another_arrangement, another_deal, other_tokens)


def _moves_of_others(story, seat, kinds):
    """Each with its seat's side, and who there is not face up, shown or sent to the saloon from then on."""
    positions = list(story.positions())
    for index, (mover, action) in enumerate(story.moves):
        if mover == seat or not isinstance(action, kinds):
            continue
        side, later = positions[index].state.sides[mover], positions[-1].facts[len(positions[index].facts) :]
        unseen = set(CHARACTERS) - set(side.under_camera) - ({"bandit"} if side.bandit_jailed else set())
        unseen -= {fact.character for fact in later if isinstance(fact, facts.Shown) and fact.seat == mover}
        unseen -= {fact.went_in for fact in later if isinstance(fact, facts.SaloonVisited) and fact.seat == mover}
        yield index, action, side, unseen
