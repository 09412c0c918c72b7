"""Outlaws, a game of hidden characters for two. The rules and rulings are in `docs/rules/outlaws.md`."""

from pathlib import Path

from kifu import Game
from kifu_outlaws import legality, rules, sentences, state, view
from kifu_outlaws.actions import OutlawsAction
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.options import OutlawsOptions
from kifu_outlaws.pieces import SEATS

GAME = Game[state.Outlaws, OutlawsOptions, OutlawsAction, OutlawsFact](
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
    list_order=4,
    initial=state.initial,
    start=rules.start,
    decide=rules.decide,
    evolve=state.evolve,
    waiting=rules.waiting,
    legal=legality.legal,
    result=rules.result,
    lists_all=rules.lists_all,
    see=view.see,
    tell=sentences.tell,
    basic_bot="kifu_outlaws.bots.basic:choose",
    strong_bot="kifu_outlaws.bots.strong:choose",
    bot_versions={"basic": 1, "strong": 2},
    draw="kifu_outlaws.terminal:draw",
    kit="kifu_outlaws.kit",
    web=Path(__file__).with_name("web"),
)
