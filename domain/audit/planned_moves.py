"""The part of the `moves` check that concerns plans: a plan's move is the one that its plan makes."""

from msgspec.structs import replace

from domain.audit.actions import read_stored_action
from domain.audit.json_values import shown
from domain.audit.report import Fault
from domain.refusals import Malformed
from domain.table.aggregate import Table
from domain.table.entries import AnyMoved, AnyPlan
from domain.table.plans import PlannedMove, planned_move, size_fault


def check_plan(table: Table, move: AnyMoved) -> AnyMoved:
    """Checks a move whose action has been read, and returns it with its plan's actions read too."""
    if move.plan is None or move.by != "plan":
        if move.by == "plan" or move.plan is not None or move.step is not None:
            detail = "A move holds a plan if a plan made it, and not otherwise."
            raise Fault("moves", detail, f"by {move.by}, with plan {shown(move.plan)}", "by plan, with its plan")
        return move
    plan = _read(table, move.plan)
    if not 1 <= plan.seen < move.n:
        detail = "The player cannot have planned on the entry that this plan names."
        raise Fault("moves", detail, f"seen {plan.seen}", f"seen 1 to {move.n - 1}")
    stored, due = PlannedMove(move.action, move.step), planned_move(table, move.seat, plan)
    if stored != due:
        expected = _described(due) if due else "the player to be asked"
        raise Fault("moves", "This is not the move that the plan makes here.", _described(stored), expected)
    return replace(move, plan=plan)


def _read(table: Table, plan: AnyPlan) -> AnyPlan:
    try:
        if not (fault := size_fault(plan.steps)):
            steps = tuple(tuple(read_stored_action(table.game, raw) for raw in step) for step in plan.steps)
            return replace(plan, steps=steps)
    except Malformed as refusal:
        fault = shown(refusal.detail)
    raise Fault("moves", f"No player can have sent this plan. {fault}", shown(plan.steps), "steps of actions")


def _described(move: PlannedMove) -> str:
    return f"{shown(move.action)}, as {'a forced move' if move.step is None else f'step {move.step}'}"
