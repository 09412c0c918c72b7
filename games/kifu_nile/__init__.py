"""Nile, for two to six farmers. The rules and rulings are in `docs/rules/nile.md`."""

from domain.games.contract import Game
from domain.games.nile import rules, state
from domain.games.nile.language import NileAction, NileFact, NileOptions

NILE = Game[state.Nile, NileOptions, NileAction, NileFact](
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
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=rules.legal,
    result=rules.result,
)
