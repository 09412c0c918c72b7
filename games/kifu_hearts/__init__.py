"""Hearts for four, counting down from a starting score. The rules and rulings are in `docs/rules/hearts.md`."""

from pathlib import Path

from kifu import Game
from kifu_hearts import rules, state, view
from kifu_hearts.actions import HeartsAction
from kifu_hearts.facts import HeartsFact
from kifu_hearts.options import HeartsOptions

GAME = Game[state.Hearts, HeartsOptions, HeartsAction, HeartsFact](
    id="hearts",
    title="Hearts",
    version=1,
    seat_counts=range(state.SEATS, state.SEATS + 1),
    options=HeartsOptions,
    slow_options=HeartsOptions(start_score=18),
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
    list_order=1,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=rules.result,
    see=view.see,
    tell=view.tell,
    basic_bot="kifu_hearts.bots.basic:choose",
    strong_bot="kifu_hearts.bots.strong:choose",
    bot_versions={"basic": 1, "strong": 3},
    draw="kifu_hearts.terminal:draw",
    kit="kifu_hearts.kit",
    web=Path(__file__).with_name("web"),
)
