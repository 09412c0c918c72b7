"""The Boss for two to four. The rules and rulings are in `docs/rules/boss.md`."""

from domain.games.boss import rules, scoring, state
from domain.games.boss.cards import CITIES_IN_USE
from domain.games.boss.language import BossAction, BossFact, BossOptions
from domain.games.contract import Game

BOSS = Game[state.Boss, BossOptions, BossAction, BossFact](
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
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=scoring.result,
)
