"""Liar's Dice: bid on everyone's hidden dice, or challenge the last bid. The last seat with a die wins."""

from kifu import Game
from liars_dice import rules, view

GAME = Game(
    id="liars-dice",
    title="Liar's Dice",
    seat_counts=range(2, 7),
    options=rules.Rules,
    actions=rules.Move,
    facts=rules.Event,
    codes=("nothing_to_challenge", "too_many_dice", "bid_too_low"),
    initial=lambda seats, options: rules.State(options, cups=((),) * seats),
    start=lambda seats, options, chance: rules.roll(1, [options.dice] * seats, chance),
    decide=rules.decide,
    evolve=rules.evolve,
    waiting=lambda state: () if rules.result(state) else (state.turn,),
    legal=rules.legal,
    result=rules.result,
    see=view.see,
    tell=view.tell,
    basic_bot="liars_dice.bot:basic",
    bot_versions={"basic": 1},
)
