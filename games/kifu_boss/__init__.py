"""The Boss for two to four. The rules and rulings are in `docs/rules/boss.md`."""

from pathlib import Path

from kifu import Game
from kifu_boss import rules, scoring, state, view
from kifu_boss.actions import BossAction
from kifu_boss.cards import CITIES_IN_USE
from kifu_boss.facts import BossFact
from kifu_boss.options import BossOptions

GAME = Game[state.Boss, BossOptions, BossAction, BossFact](
    id="boss",
    title="The Boss",
    version=1,
    seat_counts=range(min(CITIES_IN_USE), max(CITIES_IN_USE) + 1),
    options=BossOptions,
    actions=BossAction,
    facts=BossFact,
    codes=(
        "wrong_phase",
        "card_not_held",
        "city_not_in_play",
        "nobody_sent",
        "not_enough_gangsters",
        "banished",
        "chicago_needs_another_city",
        "occasional_needs_expert",
        "must_outnumber",
    ),
    list_order=3,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=scoring.result,
    see=view.see,
    tell=view.tell,
    basic_bot="kifu_boss.bots.basic:choose",
    strong_bot="kifu_boss.bots.strong:choose",
    bot_versions={"basic": 1, "strong": 2},
    draw="kifu_boss.terminal:draw",
    kit="kifu_boss.kit",
    web=Path(__file__).with_name("web"),
)
