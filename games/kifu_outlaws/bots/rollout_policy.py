"""The rollout policy of the strong bot: heuristics that choose both seats' actions in a simulated game.

A seat reads its own secrets and what is public, and never the other seat's street or pile.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kifu_outlaws.actions import Arrest, Call, Look, OutlawsAction, Photograph, Restock, Rob, Scout, Shoot
from kifu_outlaws.bots.column_sets import columns_of
from kifu_outlaws.bots.movement import (
    BESIDE,
    LEAST_NEEDED_FIRST,
    act_from,
    bring,
    bring_beside,
    jailed_at,
    reaches,
    send_to_saloon,
    spare_column,
    swap_or_feint,
)
from kifu_outlaws.bots.simulator import SimulatedSide, Simulator
from kifu_outlaws.pieces import FIRST_TOKENS, WIDTH, Character, Columns
from kifu_outlaws.reach import RIGHT, covered, escorted

BALLOTS = FIRST_TOKENS.count("ballot")
# A character that could be in no more columns than this is worth attacking, and so should hide.
_FEW_COLUMNS = 2


class RolloutLuck(NamedTuple):
    """A rollout's random choices: the order in which to try columns, and a bit a turn for swap or feint."""

    columns: Columns
    coins: int


def policy_action(sim: Simulator, luck: RolloutLuck) -> OutlawsAction:
    """Returns the mover's action: that of the first heuristic, in order of urgency, that gives one."""
    me, opponent, first_action = sim.mover, sim.opponent, sim.actions_left == 2
    lead = me.ballots - opponent.ballots
    election = me.pile.index("election") if "election" in me.pile else None
    return (
        (election is not None and lead > 0 and _call_election(me, election, first_action))
        or _attack(me, opponent, first_action, luck)
        or (election is not None and lead < 0 and _prevent_election(me, opponent, election, first_action, luck))
        or (not first_action and _protect(me, opponent, luck, sim.turns_left))
        or _collect_ballots(me, opponent, election, first_action, luck)
        or _prepare_attack(me, opponent, first_action, luck)
        or _idle_move(me, luck, sim.turns_left)
    )


def _call_election(me: SimulatedSide, election: int, first_action: bool) -> OutlawsAction | None:
    if election < WIDTH:
        return act_from(me, "governor", election, Call(election, "election"), first_action)
    governor = me.street.index("governor")
    if first_action and me.pile[governor] and reaches(me, "storekeep", governor, 1):
        return Restock(governor)
    return None


def _attack(me: SimulatedSide, opponent: SimulatedSide, first_action: bool, luck: RolloutLuck) -> OutlawsAction | None:
    """Attacks a Governor who cannot be guarded or a Hitman who cannot be covered, if he can be in few columns."""
    possible = opponent.possible
    if me.bullets and len(columns := columns_of(possible, "governor")) <= _FEW_COLUMNS:
        guards = columns_of(possible, "sheriff") if opponent.handcuffs else ()
        for column in _nearest_first(me, "hitman", columns, luck):
            if column - 1 not in guards and column + 1 not in guards:
                return act_from(me, "hitman", column, Shoot(), first_action)
            if first_action and len(guards) == 1 and me.street[column] == "hitman" and me.street[guards[0]] == "bandit":
                return act_from(me, "bandit", guards[0], Rob("sheriff"), False)
    if me.handcuffs and 0 < len(columns := columns_of(possible, "hitman")) <= _FEW_COLUMNS:
        covers = columns_of(possible, "reverend")
        for column in _nearest_first(me, "sheriff", columns, luck):
            if column + RIGHT[opponent.seat] not in covers:
                return act_from(me, "sheriff", column, Arrest(column, "hitman"), first_action)
    return None


def _prevent_election(
    me: SimulatedSide, opponent: SimulatedSide, election: int, first_action: bool, luck: RolloutLuck
) -> OutlawsAction | None:
    """Answers a leader who can call the election: draws level, moves it to the stock, or attacks at any odds."""
    behind = opponent.ballots - me.ballots
    if election >= WIDTH or not opponent.has_seen(election):
        return None
    if behind == 1 and "ballot" in me.pile[:WIDTH]:
        return None
    if len(me.pile) > WIDTH:
        if reaches(me, "storekeep", election, 1):
            return None if first_action and behind == 1 else Restock(election)
        if first_action:
            return bring_beside(me, "storekeep", election) or bring(me, "storekeep", election)
    if behind <= min(1 + first_action, BALLOTS - me.ballots - opponent.ballots):
        return None
    return _attack_at_any_odds(me, opponent, first_action, luck)


def _attack_at_any_odds(
    me: SimulatedSide, opponent: SimulatedSide, first_action: bool, luck: RolloutLuck
) -> OutlawsAction | None:
    hitmen = columns_of(opponent.possible, "hitman") if me.handcuffs else ()
    governors = columns_of(opponent.possible, "governor") if me.bullets else ()
    if hitmen and (opponent.handcuffs or not governors):
        column = _nearest_first(me, "sheriff", hitmen, luck)[0]
        return act_from(me, "sheriff", column, Arrest(column, "hitman"), first_action)
    if governors:
        return act_from(me, "hitman", _nearest_first(me, "hitman", governors, luck)[0], Shoot(), first_action)
    return None


def _protect(me: SimulatedSide, opponent: SimulatedSide, luck: RolloutLuck, turn: int) -> OutlawsAction | None:
    """Hides or guards a Hitman or Governor whom the opponent has nearly located."""
    street = me.street
    if (
        opponent.handcuffs
        and 0 < len(columns_of(me.possible, "hitman")) <= _FEW_COLUMNS
        and not covered(street, me.seat, "hitman")
    ):
        return send_to_saloon(me, "hitman")
    if opponent.bullets and len(columns_of(me.possible, "governor")) <= _FEW_COLUMNS:
        governor = street.index("governor")
        if not me.handcuffs:
            return _hide(me, governor, luck, turn)
        if not escorted(street, me.seat):
            return bring_beside(me, "sheriff", governor)
    return None


def _hide(me: SimulatedSide, column: int, luck: RolloutLuck, turn: int) -> OutlawsAction | None:
    known = columns_of(me.possible, me.street[column])
    for decoy in luck.columns:
        if decoy not in known and me.street[decoy] in LEAST_NEEDED_FIRST and not me.face_up(me.street[decoy]):
            return swap_or_feint(me, column, decoy, bool(luck.coins >> turn % 32 & 1))
    return None


def _collect_ballots(
    me: SimulatedSide, opponent: SimulatedSide, election: int | None, first_action: bool, luck: RolloutLuck
) -> OutlawsAction | None:
    """Collects ballots while there are any, and with a lead searches for the election."""
    pile, lead = me.pile, me.ballots - opponent.ballots
    left = BALLOTS - me.ballots - opponent.ballots
    if not left and lead <= 0:
        return None
    if "ballot" in pile and (seen := pile.index("ballot")) < WIDTH and not jailed_at(me, seen):
        return _stand_aside(me, seen) if me.street[seen] == "governor" else Call(seen, "ballot")
    seeks_election = election is None and lead > 0
    if (left or seeks_election) and (column := _unknown_column(me, luck)) is not None:
        if me.street[column] == "governor":
            return Call(column, "election") if seeks_election else _stand_aside(me, column)
        return Look(column) if seeks_election and lead > left else Call(column, "ballot")
    if len(pile) > WIDTH and (pile[WIDTH] in ("hidden", "ballot") or (lead > 0 and election == WIDTH)):
        return _restock(me, election, luck)
    return None


def _stand_aside(me: SimulatedSide, governor: int) -> OutlawsAction | None:
    """Moves another character into the Governor's column, because he may not call a ballot."""
    return bring(me, me.street[spare_column(me, governor)], governor)


def _unknown_column(me: SimulatedSide, luck: RolloutLuck) -> int | None:
    """Returns a column whose token is unknown, preferring one whose character can safely be shown."""
    found = None
    for column in luck.columns:
        if me.pile[column] == "hidden" and not jailed_at(me, column):
            if me.street[column] in LEAST_NEEDED_FIRST:
                return column
            if found is None or me.street[column] == "sheriff":
                found = column
    return found


def _restock(me: SimulatedSide, election: int | None, luck: RolloutLuck) -> OutlawsAction | None:
    """Brings the top of the stock into a column."""
    if election == WIDTH or "storekeep" not in me.street:
        return bring_beside(me, "storekeep", me.street.index("governor"))
    for column in BESIDE[own := me.street.index("storekeep")] + (own,):
        if me.pile[column] and column != election and me.street[column] != "governor":
            return Restock(column)
    return None


def _prepare_attack(
    me: SimulatedSide, opponent: SimulatedSide, first_action: bool, luck: RolloutLuck
) -> OutlawsAction | None:
    """Steals or picks up weapons, or searches for a target. It applies when no ballot is worth pursuing."""
    possible = opponent.possible
    sheriffs = columns_of(possible, "sheriff") if opponent.handcuffs and not me.bandit_jailed else ()
    if 0 < len(sheriffs) <= _FEW_COLUMNS:
        column = _nearest_first(me, "bandit", sheriffs, luck)[0]
        if action := act_from(me, "bandit", column, Rob("sheriff"), first_action):
            return action
    for column in luck.columns:
        token = me.pile[column]
        if token == "handcuff" and (action := act_from(me, "sheriff", column, Call(column, token), first_action)):
            return action
        worth_showing = token == "bullet" and not (me.bullets and opponent.handcuffs)
        if worth_showing and (action := act_from(me, "hitman", column, Call(column, "bullet"), True)):
            return action
        if token == "hidden" and me.street[column] in LEAST_NEEDED_FIRST and not jailed_at(me, column):
            return Look(column)
    if len(sheriffs) > _FEW_COLUMNS:
        return _search_for(me, opponent, "sheriff", luck)
    if me.bullets and len(columns_of(possible, "governor")) > 1:
        return _search_for(me, opponent, "governor", luck)
    if me.handcuffs and len(columns_of(possible, "hitman")) > 1:
        return _search_for(me, opponent, "hitman", luck)
    return None


def _search_for(
    me: SimulatedSide, opponent: SimulatedSide, target: Character, luck: RolloutLuck
) -> OutlawsAction | None:
    columns = columns_of(opponent.possible, target)
    for column in columns:
        match me.street[column]:
            case "bandit" if not me.bandit_jailed:
                return Rob("sheriff" if target == "sheriff" else "hitman")
            case "indian":
                return Scout(column)
            case "reporter" if me.cameras:
                return Photograph(column, "sheriff" if target == "sheriff" else "hitman")
    for column in luck.columns:
        if column in columns and me.street[column] in LEAST_NEEDED_FIRST:
            return bring(me, "bandit" if target == "sheriff" else "indian", column)
    return None


def _idle_move(me: SimulatedSide, luck: RolloutLuck, turn: int) -> OutlawsAction:
    column = spare_column(me, luck.columns[0])
    return swap_or_feint(me, column, spare_column(me, column), bool(luck.coins >> turn % 32 & 1))


def _nearest_first(me: SimulatedSide, character: Character, columns: Columns, luck: RolloutLuck) -> Sequence[int]:
    """Sorts the columns into the rollout's random order, but with the character's own column first."""
    if len(columns) == 1:
        return columns
    return sorted(columns, key=lambda column: -1 if me.street[column] == character else luck.columns[column])
