"""One table, played by the rules in `domain/table` by people who each keep a routine."""

from random import Random

from benchmarks.lengths.planners import Planner
from benchmarks.measuring.drafts import seated
from domain.canonical import DAY
from domain.lengths.routines import Routine, starting_moment
from domain.table import plans, play
from domain.table.draft import Draft
from domain.table.entries import AnyPlan, Moved, Started
from domain.table.seating import Terms
from kifu import AnyObservation, Bot


def played(terms: Terms, looks: int, bot: Bot, planner: Planner | None, seed: int) -> Draft:
    """Plays a table to its end. `bot` chooses every person's moves, and with no `planner` nobody makes a plan."""
    rng = Random(seed)
    routines = [Routine.drawn(looks, rng) for _ in terms.seats]
    start = starting_moment(rng)
    draft = seated(terms, [f"player {seat}" for seat in range(len(routines))], "key", round(start * DAY), rng)
    coming = [routine.next_look(start) for routine in routines]
    standing: dict[int, AnyPlan] = {}
    while not draft.table.over:
        seat = coming.index(min(coming))
        draft.now = round(coming[seat] * DAY)
        while decision := draft.table.decision_of(seat):
            play.move(draft, seat, decision.id, bot(_observation(draft, seat), rng))
            plans.follow(draft, standing)
        if planner and not draft.table.over:
            standing[seat] = _plan(draft, seat, planner(_observation(draft, seat), rng))
        coming[seat] = routines[seat].next_look(coming[seat] + 1 / DAY)
    return draft


def days_of(draft: Draft) -> float:
    return (draft.table.at - draft.table.started_at) / DAY


def _plan(draft: Draft, seat: int, steps: plans.Steps) -> AnyPlan:
    """Sets a plan in a write of its own, as the server would after the moves so far."""
    plan = plans.new_plan(Draft(draft.table, draft.now), seat, steps, True, draft.table.n, None, None)
    assert plan is not None
    return plan


def _observation(draft: Draft, seat: int) -> AnyObservation:
    table, entries = draft.table, draft.entries
    return table.game.observe(
        table.opened.options,
        table.state,
        seat,
        lambda: [fact for entry in entries if isinstance(entry, Started | Moved) for fact in entry.facts],
    )
