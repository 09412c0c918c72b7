"""How both seats act in a playout. Each reads its own secrets and what is public, never the other's street or pile."""

from typing import NamedTuple

from kifu_outlaws.bots.duel import Duel, Gang
from kifu_outlaws.bots.footwork import (
    BESIDE,
    MOST_SPARE_FIRST,
    act_from,
    bring,
    bring_beside,
    jailed_at,
    reaches,
    retire,
    slip_away,
    spare_column,
)
from kifu_outlaws.bots.suspicion import haunts
from kifu_outlaws.language import Arrest, Call, Look, OutlawsAction, Photograph, Restock, Rob, Scout, Shoot
from kifu_outlaws.pieces import FIRST_TOKENS, WIDTH, Character, Columns
from kifu_outlaws.reach import RIGHT, covered, escorted

BALLOTS = FIRST_TOKENS.count("ballot")
# A character that could be in no more columns than this is worth a strike, and so has cause to hide.
_CORNERED = 2


class Whim(NamedTuple):
    """A playout's luck: the order in which columns are tried, and a bit a turn for a swap or a feint."""

    columns: Columns
    coins: int


def habit(duel: Duel, whim: Whim) -> OutlawsAction:
    me, foe, fresh = duel.mover, duel.waiter, duel.actions_left == 2
    lead = me.ballots - foe.ballots
    election = me.pile.index("election") if "election" in me.pile else None
    return (
        (election is not None and lead > 0 and _claim(me, election, fresh))
        or _strike(me, foe, fresh, whim)
        or (election is not None and lead < 0 and _stave_off(me, foe, election, fresh, whim))
        or (not fresh and _take_cover(me, foe, whim, duel.turns_left))
        or _canvass(me, foe, election, fresh, whim)
        or _prowl(me, foe, fresh, whim)
        or _mill_about(me, whim, duel.turns_left)
    )


def _claim(me: Gang, election: int, fresh: bool) -> OutlawsAction | None:
    if election < WIDTH:
        return act_from(me, "governor", election, Call(election, "election"), fresh)
    governor = me.street.index("governor")
    if fresh and me.pile[governor] and reaches(me, "storekeep", governor, 1):
        return Restock(governor)
    return None


def _strike(me: Gang, foe: Gang, fresh: bool, whim: Whim) -> OutlawsAction | None:
    """At a cornered Governor who cannot be guarded, or a cornered Hitman who cannot be covered."""
    suspected = foe.suspected
    if me.bullets and len(columns := haunts(suspected, "governor")) <= _CORNERED:
        guards = haunts(suspected, "sheriff") if foe.handcuffs else ()
        for column in _nearest_first(me, "hitman", columns, whim):
            if column - 1 not in guards and column + 1 not in guards:
                return act_from(me, "hitman", column, Shoot(), fresh)
            if fresh and len(guards) == 1 and me.street[column] == "hitman" and me.street[guards[0]] == "bandit":
                return act_from(me, "bandit", guards[0], Rob("sheriff"), False)
    if me.handcuffs and 0 < len(columns := haunts(suspected, "hitman")) <= _CORNERED:
        covers = haunts(suspected, "reverend")
        for column in _nearest_first(me, "sheriff", columns, whim):
            if column + RIGHT[foe.seat] not in covers:
                return act_from(me, "sheriff", column, Arrest(column, "hitman"), fresh)
    return None


def _stave_off(me: Gang, foe: Gang, election: int, fresh: bool, whim: Whim) -> OutlawsAction | None:
    """The other seat leads and can call the election: draw level, bury it, or stake everything on a strike."""
    behind = foe.ballots - me.ballots
    if election >= WIDTH or not foe.has_seen(election):
        return None
    if behind == 1 and "ballot" in me.pile[:WIDTH]:
        return None
    if len(me.pile) > WIDTH:
        if reaches(me, "storekeep", election, 1):
            return None if fresh and behind == 1 else Restock(election)
        if fresh:
            return bring_beside(me, "storekeep", election) or bring(me, "storekeep", election)
    if behind <= min(1 + fresh, BALLOTS - me.ballots - foe.ballots):
        return None
    return _last_throw(me, foe, fresh, whim)


def _last_throw(me: Gang, foe: Gang, fresh: bool, whim: Whim) -> OutlawsAction | None:
    hitmen = haunts(foe.suspected, "hitman") if me.handcuffs else ()
    governors = haunts(foe.suspected, "governor") if me.bullets else ()
    if hitmen and (foe.handcuffs or not governors):
        column = _nearest_first(me, "sheriff", hitmen, whim)[0]
        return act_from(me, "sheriff", column, Arrest(column, "hitman"), fresh)
    if governors:
        return act_from(me, "hitman", _nearest_first(me, "hitman", governors, whim)[0], Shoot(), fresh)
    return None


def _take_cover(me: Gang, foe: Gang, whim: Whim, turn: int) -> OutlawsAction | None:
    street = me.street
    if (
        foe.handcuffs
        and 0 < len(haunts(me.suspected, "hitman")) <= _CORNERED
        and not covered(street, me.seat, "hitman")
    ):
        return retire(me, "hitman")
    if foe.bullets and len(haunts(me.suspected, "governor")) <= _CORNERED:
        governor = street.index("governor")
        if not me.handcuffs:
            return _vanish(me, governor, whim, turn)
        if not escorted(street, me.seat):
            return bring_beside(me, "sheriff", governor)
    return None


def _vanish(me: Gang, column: int, whim: Whim, turn: int) -> OutlawsAction | None:
    known = haunts(me.suspected, me.street[column])
    for decoy in whim.columns:
        if decoy not in known and me.street[decoy] in MOST_SPARE_FIRST and not me.face_up(me.street[decoy]):
            return slip_away(me, column, decoy, bool(whim.coins >> turn % 32 & 1))
    return None


def _canvass(me: Gang, foe: Gang, election: int | None, fresh: bool, whim: Whim) -> OutlawsAction | None:
    """Gathers ballots while there are any, and with a lead hunts for the election."""
    pile, lead = me.pile, me.ballots - foe.ballots
    left = BALLOTS - me.ballots - foe.ballots
    if not left and lead <= 0:
        return None
    if "ballot" in pile and (seen := pile.index("ballot")) < WIDTH and not jailed_at(me, seen):
        return _stand_aside(me, seen) if me.street[seen] == "governor" else Call(seen, "ballot")
    hunting = election is None and lead > 0
    if (left or hunting) and (column := _unturned(me, whim)) is not None:
        if me.street[column] == "governor":
            return Call(column, "election") if hunting else _stand_aside(me, column)
        return Look(column) if hunting and lead > left else Call(column, "ballot")
    if len(pile) > WIDTH and (pile[WIDTH] in ("hidden", "ballot") or (lead > 0 and election == WIDTH)):
        return _dig(me, election, whim)
    return None


def _stand_aside(me: Gang, governor: int) -> OutlawsAction | None:
    """The Governor may not call a ballot, so someone else takes his column."""
    return bring(me, me.street[spare_column(me, governor)], governor)


def _unturned(me: Gang, whim: Whim) -> int | None:
    """A column whose token is unknown, if possible with a character who can afford to be shown."""
    found = None
    for column in whim.columns:
        if me.pile[column] == "hidden" and not jailed_at(me, column):
            if me.street[column] in MOST_SPARE_FIRST:
                return column
            if found is None or me.street[column] == "sheriff":
                found = column
    return found


def _dig(me: Gang, election: int | None, whim: Whim) -> OutlawsAction | None:
    """Brings the top of the stock into a column."""
    if election == WIDTH or "storekeep" not in me.street:
        return bring_beside(me, "storekeep", me.street.index("governor"))
    for column in BESIDE[own := me.street.index("storekeep")] + (own,):
        if me.pile[column] and column != election and me.street[column] != "governor":
            return Restock(column)
    return None


def _prowl(me: Gang, foe: Gang, fresh: bool, whim: Whim) -> OutlawsAction | None:
    """With the vote settled: steal, pick up weapons, and find someone to use them on."""
    suspected = foe.suspected
    sheriffs = haunts(suspected, "sheriff") if foe.handcuffs and not me.bandit_jailed else ()
    if 0 < len(sheriffs) <= _CORNERED:
        column = _nearest_first(me, "bandit", sheriffs, whim)[0]
        if action := act_from(me, "bandit", column, Rob("sheriff"), fresh):
            return action
    for column in whim.columns:
        token = me.pile[column]
        if token == "handcuff" and (action := act_from(me, "sheriff", column, Call(column, token), fresh)):
            return action
        worth_showing = token == "bullet" and not (me.bullets and foe.handcuffs)
        if worth_showing and (action := act_from(me, "hitman", column, Call(column, "bullet"), True)):
            return action
        if token == "hidden" and me.street[column] in MOST_SPARE_FIRST and not jailed_at(me, column):
            return Look(column)
    if len(sheriffs) > _CORNERED:
        return _snoop(me, foe, "sheriff", whim)
    if me.bullets and len(haunts(suspected, "governor")) > 1:
        return _snoop(me, foe, "governor", whim)
    if me.handcuffs and len(haunts(suspected, "hitman")) > 1:
        return _snoop(me, foe, "hitman", whim)
    return None


def _snoop(me: Gang, foe: Gang, quarry: Character, whim: Whim) -> OutlawsAction | None:
    columns = haunts(foe.suspected, quarry)
    for column in columns:
        match me.street[column]:
            case "bandit" if not me.bandit_jailed:
                return Rob("sheriff" if quarry == "sheriff" else "hitman")
            case "indian":
                return Scout(column)
            case "reporter" if me.cameras:
                return Photograph(column, "sheriff" if quarry == "sheriff" else "hitman")
    for column in whim.columns:
        if column in columns and me.street[column] in MOST_SPARE_FIRST:
            return bring(me, "bandit" if quarry == "sheriff" else "indian", column)
    return None


def _mill_about(me: Gang, whim: Whim, turn: int) -> OutlawsAction:
    column = spare_column(me, whim.columns[0])
    return slip_away(me, column, spare_column(me, column), bool(whim.coins >> turn % 32 & 1))


def _nearest_first(me: Gang, character: Character, columns: Columns, whim: Whim) -> list[int]:
    """The columns in the whim's order, but the one where the character already stands before all."""
    return sorted(columns, key=lambda column: -1 if me.street[column] == character else whim.columns[column])
