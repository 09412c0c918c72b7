"""The ways to spend the rest of a turn that are worth a playout."""

from collections.abc import Iterator

from kifu_outlaws.bots.duel import Duel, Gang
from kifu_outlaws.bots.footwork import (
    BESIDE,
    MOST_SPARE_FIRST,
    bring,
    bring_beside,
    jailed_at,
    reaches,
    retire,
    slip_away,
)
from kifu_outlaws.bots.habits import Whim
from kifu_outlaws.bots.memory import Whereabouts
from kifu_outlaws.bots.suspicion import haunts
from kifu_outlaws.language import (
    Arrest,
    Call,
    Look,
    Lure,
    OutlawsAction,
    Photograph,
    Restock,
    Rob,
    Scout,
    Shoot,
)
from kifu_outlaws.pieces import COLUMNS, WIDTH, Character
from kifu_outlaws.reach import escorted

Plan = tuple[OutlawsAction, ...]
"""An action, or a move and the action that it makes possible. Habit does the rest."""

Sketch = tuple[OutlawsAction | None, ...]
"""A plan that is void if it holds a `None`: a move that cannot be made."""

_LIKELIEST = 2


def plans(duel: Duel, odds: Whereabouts, whim: Whim) -> Iterator[Plan]:
    """Like a habit, this reads none of the other seat's secrets. A plan's first action may turn out not to be legal."""
    me, foe = duel.mover, duel.waiter
    for plan in (*_attacks(me, foe, odds), *_for_tokens(me, foe, whim), *_regroupings(me, foe, whim)):
        steps = tuple(step for step in plan if step)
        if len(steps) == len(plan) <= duel.actions_left:
            yield steps


def _attacks(me: Gang, foe: Gang, odds: Whereabouts) -> Iterator[Sketch]:
    def likeliest(character: Character) -> list[int]:
        return sorted(haunts(foe.suspected, character), key=lambda column: -odds[character][column])[:_LIKELIEST]

    if me.bullets:
        yield (Shoot(),)
        yield from (_from(me, "hitman", column, Shoot()) for column in likeliest("governor"))
    if me.handcuffs:
        for column in likeliest("hitman"):
            yield _from(me, "sheriff", column, Arrest(column, "hitman"))
        if "sheriff" in me.street and (own := me.street.index("sheriff")) in haunts(foe.suspected, "hitman"):
            yield (Arrest(own, "hitman"),)
        if not foe.bandit_jailed and len(bandits := haunts(foe.suspected, "bandit")) == 1:
            yield _from(me, "sheriff", bandits[0], Arrest(bandits[0], "bandit"))
    if foe.handcuffs:
        yield (Rob("sheriff"),)
        yield from (_from(me, "bandit", column, Rob("sheriff")) for column in likeliest("sheriff")[:1])
    if foe.bullets:
        yield from (_from(me, "bandit", column, Rob("hitman")) for column in likeliest("hitman")[:1])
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
                if who not in MOST_SPARE_FIRST[1:]
                if len(columns := haunts(foe.suspected, who)) == 1
            ]
            yield from ((Lure(near),) for near in BESIDE[column] if near in known or column in known)


def _for_tokens(me: Gang, foe: Gang, whim: Whim) -> Iterator[Sketch]:
    pile, governor = me.pile, me.street.index("governor")
    unturned = [column for column in whim.columns if pile[column] == "hidden" and column != governor]
    unturned.sort(key=lambda column: me.street[column] not in MOST_SPARE_FIRST)
    for column in unturned[:1]:
        yield from ((Call(column, "ballot"),), (Look(column),))
    if "election" in pile[:WIDTH] and unturned:
        # A ballot taken above the election slides it along, and one taken below leaves it be.
        yield from ((Call(column, "ballot"),) for column in (min(unturned), max(unturned)))
    if pile[governor] == "hidden":
        yield from ((Call(governor, "election"),), (Look(governor),))
    for column in COLUMNS:
        match token := pile[column]:
            case "ballot":
                yield (Call(column, token),)
            case "bullet":
                yield _from(me, "hitman", column, Call(column, token))
            case "handcuff":
                yield _from(me, "sheriff", column, Call(column, token))
            case "election":
                yield from ((bring(me, "governor", near),) for near in (column, column + 1) if governor != near < WIDTH)
                if len(pile) > WIDTH:
                    at_hand = reaches(me, "storekeep", column, 1)
                    yield (Restock(column),) if at_hand else (bring_beside(me, "storekeep", column), Restock(column))
    if len(pile) > WIDTH and pile[WIDTH] != "bogus":
        yield (Restock(governor),)


def _regroupings(me: Gang, foe: Gang, whim: Whim) -> Iterator[Sketch]:
    street, governor = me.street, me.street.index("governor")
    if "hitman" in street and foe.handcuffs:
        yield (retire(me, "hitman"),)
    if me.handcuffs and not escorted(street, me.seat):
        yield (bring_beside(me, "sheriff", governor),)
    if len(me.pile) > WIDTH and not reaches(me, "storekeep", governor, 1):
        yield (bring_beside(me, "storekeep", governor),)
    decoys = [column for column in whim.columns if street[column] in MOST_SPARE_FIRST and not jailed_at(me, column)]
    for character in ("governor", "sheriff"):
        if 0 < len(haunts(me.suspected, character)) <= 2:
            yield (slip_away(me, street.index(character), decoys[0], bool(whim.coins & 1)),)


def _from(me: Gang, character: Character, column: int, action: OutlawsAction) -> Sketch:
    if me.street[column] == character:
        return (action,)
    return bring(me, character, column), action
