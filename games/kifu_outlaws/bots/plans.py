"""The strong bot's candidates: the ways to spend the rest of a turn that are worth comparing by rollouts."""

from collections.abc import Iterator

from kifu_outlaws.actions import Arrest, Call, Look, Lure, OutlawsAction, Photograph, Restock, Rob, Scout, Shoot
from kifu_outlaws.bots.beliefs import Beliefs
from kifu_outlaws.bots.column_sets import columns_of
from kifu_outlaws.bots.movement import (
    BESIDE,
    LEAST_NEEDED_FIRST,
    bring,
    bring_beside,
    jailed_at,
    reaches,
    send_to_saloon,
    swap_or_feint,
)
from kifu_outlaws.bots.rollout_policy import RolloutLuck
from kifu_outlaws.bots.simulator import SimulatedSide, Simulator
from kifu_outlaws.pieces import COLUMNS, WIDTH, Character
from kifu_outlaws.reach import escorted

Plan = tuple[OutlawsAction, ...]
"""An action, or a move and the action that it makes possible. The rollout policy plays the rest of the turn."""

Draft = tuple[OutlawsAction | None, ...]
"""A plan in which `None` stands for a move that cannot be made. Such a plan is dropped."""

_LIKELIEST = 2


def plans(sim: Simulator, odds: Beliefs, luck: RolloutLuck) -> Iterator[Plan]:
    """Yields the mover's plans, reading none of the other seat's secrets. A plan's first action may be illegal."""
    me, opponent = sim.mover, sim.opponent
    for plan in (
        *_attacks(me, opponent, odds),
        *_for_tokens(me, opponent, luck),
        *_defensive_moves(me, opponent, luck),
    ):
        steps = tuple(step for step in plan if step)
        if len(steps) == len(plan) <= sim.actions_left:
            yield steps


def _attacks(me: SimulatedSide, opponent: SimulatedSide, odds: Beliefs) -> Iterator[Draft]:
    def likeliest(character: Character) -> list[int]:
        columns = columns_of(opponent.possible, character)
        return sorted(columns, key=lambda column: -odds[character][column])[:_LIKELIEST]

    if me.bullets:
        yield (Shoot(),)
        yield from (_acting_from(me, "hitman", column, Shoot()) for column in likeliest("governor"))
    if me.handcuffs:
        for column in likeliest("hitman"):
            yield _acting_from(me, "sheriff", column, Arrest(column, "hitman"))
        if "sheriff" in me.street and (own := me.street.index("sheriff")) in columns_of(opponent.possible, "hitman"):
            yield (Arrest(own, "hitman"),)
        if not opponent.bandit_jailed and len(bandits := columns_of(opponent.possible, "bandit")) == 1:
            yield _acting_from(me, "sheriff", bandits[0], Arrest(bandits[0], "bandit"))
    if opponent.handcuffs:
        yield (Rob("sheriff"),)
        yield from (_acting_from(me, "bandit", column, Rob("sheriff")) for column in likeliest("sheriff")[:1])
    if opponent.bullets:
        yield from (_acting_from(me, "bandit", column, Rob("hitman")) for column in likeliest("hitman")[:1])
    for column, character in enumerate(me.street):
        hiding = [who for who in ("hitman", "sheriff", "governor") if who in odds and 0.1 < odds[who][column] < 1]
        if character == "indian" and hiding:
            yield (Scout(column),)
        elif character == "reporter" and hiding:
            yield (Photograph(column, "hitman" if hiding[0] == "hitman" else "sheriff"),)
        elif character == "dancer":
            known = [
                columns[0]
                for who in odds
                if who not in LEAST_NEEDED_FIRST[1:]
                if len(columns := columns_of(opponent.possible, who)) == 1
            ]
            yield from ((Lure(near),) for near in BESIDE[column] if near in known or column in known)


def _for_tokens(me: SimulatedSide, opponent: SimulatedSide, luck: RolloutLuck) -> Iterator[Draft]:
    pile, governor = me.pile, me.street.index("governor")
    unknown = [column for column in luck.columns if pile[column] == "hidden" and column != governor]
    unknown.sort(key=lambda column: me.street[column] not in LEAST_NEEDED_FIRST)
    for column in unknown[:1]:
        yield from ((Call(column, "ballot"),), (Look(column),))
    if "election" in pile[:WIDTH] and unknown:
        # A ballot taken above the election shifts it by a column, and one taken below does not.
        yield from ((Call(column, "ballot"),) for column in (min(unknown), max(unknown)))
    if pile[governor] == "hidden":
        yield from ((Call(governor, "election"),), (Look(governor),))
    for column in COLUMNS:
        match token := pile[column]:
            case "ballot":
                yield (Call(column, token),)
            case "bullet":
                yield _acting_from(me, "hitman", column, Call(column, token))
            case "handcuff":
                yield _acting_from(me, "sheriff", column, Call(column, token))
            case "election":
                yield from ((bring(me, "governor", near),) for near in (column, column + 1) if governor != near < WIDTH)
                if len(pile) > WIDTH:
                    at_hand = reaches(me, "storekeep", column, 1)
                    yield (Restock(column),) if at_hand else (bring_beside(me, "storekeep", column), Restock(column))
    if len(pile) > WIDTH and pile[WIDTH] != "bogus":
        yield (Restock(governor),)


def _defensive_moves(me: SimulatedSide, opponent: SimulatedSide, luck: RolloutLuck) -> Iterator[Draft]:
    street, governor = me.street, me.street.index("governor")
    if "hitman" in street and opponent.handcuffs:
        yield (send_to_saloon(me, "hitman"),)
    if me.handcuffs and not escorted(street, me.seat):
        yield (bring_beside(me, "sheriff", governor),)
    if len(me.pile) > WIDTH and not reaches(me, "storekeep", governor, 1):
        yield (bring_beside(me, "storekeep", governor),)
    decoys = [column for column in luck.columns if street[column] in LEAST_NEEDED_FIRST and not jailed_at(me, column)]
    for character in ("governor", "sheriff"):
        if 0 < len(columns_of(me.possible, character)) <= 2:
            yield (swap_or_feint(me, street.index(character), decoys[0], bool(luck.coins & 1)),)


def _acting_from(me: SimulatedSide, character: Character, column: int, action: OutlawsAction) -> Draft:
    """Returns the action, after the move that brings its character to the column if it stands elsewhere."""
    if me.street[column] == character:
        return (action,)
    return bring(me, character, column), action
