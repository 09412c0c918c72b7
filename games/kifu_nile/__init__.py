"""Nile, for two to six farmers. The rules and rulings are in `docs/rules/nile.md`."""

from pathlib import Path

from kifu import Game
from kifu_nile import rules, sentences, state, view
from kifu_nile.actions import NileAction
from kifu_nile.facts import NileFact
from kifu_nile.options import NileOptions

GAME = Game[state.Nile, NileOptions, NileAction, NileFact](
    id="nile",
    title="Nile",
    version=1,
    seat_counts=range(2, 7),
    options=NileOptions,
    actions=NileAction,
    facts=NileFact,
    codes=(
        "must_pay_two",
        "card_not_held",
        "wrong_card_kind",
        "crop_flooded",
        "too_many_speculations",
        "field_not_outnumbered",
        "crop_taken",
        "invalid_planting",
    ),
    list_order=2,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=rules.result,
    see=view.see,
    tell=sentences.tell,
    basic_bot="kifu_nile.bots.basic:choose",
    strong_bot="kifu_nile.bots.strong:choose",
    bot_versions={"basic": 1, "strong": 3},
    draw="kifu_nile.terminal:draw",
    kit="kifu_nile.kit",
    web=Path(__file__).with_name("web"),
)
