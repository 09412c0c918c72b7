"""Outlaws, a duel of hidden characters for two. The rules and rulings are in `docs/rules/outlaws.md`."""

from domain.games.contract import Game
from domain.games.outlaws import allowed, rules, state
from domain.games.outlaws.facts import OutlawsFact
from domain.games.outlaws.language import OutlawsAction, OutlawsOptions
from domain.games.outlaws.pieces import SEATS

OUTLAWS = Game[state.Outlaws, OutlawsOptions, OutlawsAction, OutlawsFact](
    id="outlaws",
    title="Outlaws",
    version=1,
    seat_counts=range(SEATS, SEATS + 1),
    options=OutlawsOptions,
    actions=OutlawsAction,
    facts=OutlawsFact,
    codes=(
        "wrong_phase",
        "invalid_layout",
        "governor_in_saloon",
        "not_on_street",
        "bandit_jailed",
        "face_up",
        "out_of_reach",
        "no_token_there",
        "stock_empty",
        "wrong_caller",
        "needs_more_ballots",
        "wrong_suspect",
        "no_bullet",
        "no_handcuff",
        "no_camera",
        "nobody_to_free",
        "not_covered",
    ),
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=allowed.legal,
    result=rules.result,
    lists_all=rules.lists_all,
)
