"""One table, played by the rules in `domain/table` by people who each keep a routine."""

from random import Random

from benchmarks.lengths.planners import Planner
from benchmarks.measuring.drafts import seated
from domain.canonical import DAY
from domain.lengths.routines import Routine, starting_moment
from domain.table import play
from domain.table.draft import Draft
from domain.table.entries import Moved, Started
from domain.table.seating import Terms
from kifu import AnyObservation, Bot


def played(terms: Terms, looks: int, bot: Bot, planner: Planner | None, seed: int) -> Draft:
    """Plays a table to its end. `bot` chooses every person's moves, and with no `planner` nobody makes a plan."""
    rng = Random(seed)
    routines = [Routine.drawn(looks, rng) for _ in terms.seats]
    start = starting_moment(rng)
    draft = seated(terms, [f"player {seat}" for seat in range(len(routines))], "key", round(start * DAY), rng)
    coming = [routine.next_look(start) for routine in routines]
    while not draft.table.over:
        seat = coming.index(min(coming))
        draft.now = round(coming[seat] * DAY)
        _look(draft, seat, bot, planner, rng)
        coming[seat] = routines[seat].next_look(coming[seat] + 1 / DAY)
    return draft


def days_of(draft: Draft) -> float:
    return (draft.table.at - draft.table.started_at) / DAY


def _look(draft: Draft, seat: int, bot: Bot, planner: Planner | None, rng: Random) -> None:
    """Makes every move that waits for the seat, and leaves a plan.

    The plan is renewed after each move, since the others' plans can bring the turn straight back.
    """
    while True:
        while decision := draft.table.decision_of(seat):
            play.move(draft, seat, decision.id, bot(_observation(draft, seat), rng))
        if planner and not draft.table.over:
            pass  # PLAN
        return


def _observation(draft: Draft, seat: int) -> AnyObservation:
    table, entries = draft.table, draft.entries
    return table.game.observe(
        table.opened.options,
        table.state,
        seat,
        lambda: [fact for entry in entries if isinstance(entry, Started | Moved) for fact in entry.facts],
    )
