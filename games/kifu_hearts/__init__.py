"""Hearts for four, counting down from a starting score. The rules and rulings are in `docs/rules/hearts.md`."""

from domain.games.contract import Game
from domain.games.hearts import rules, state
from domain.games.hearts.language import HeartsAction, HeartsFact, HeartsOptions

HEARTS = Game[state.Hearts, HeartsOptions, HeartsAction, HeartsFact](
    id="hearts",
    title="Hearts",
    version=1,
    seat_counts=range(state.SEATS, state.SEATS + 1),
    options=HeartsOptions,
    actions=HeartsAction,
    facts=HeartsFact,
    codes=(
        "wrong_phase",
        "card_not_held",
        "must_lead_two_of_clubs",
        "must_follow_suit",
        "no_points_on_first_trick",
        "hearts_not_broken",
    ),
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=rules.result,
)
