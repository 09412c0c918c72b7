"""Positions of The Boss, built from dictated deals and short scripts."""

from dataclasses import replace

from msgspec import structs

from kifu import Chance
from kifu.testing import Position
from kifu_boss import GAME as BOSS
from kifu_boss.actions import Hold, Play, Send
from kifu_boss.options import BossOptions

HOLD = Hold()


class Stacked(Chance):
    """Each shuffle keeps standard order, but for the police pile and the cards that are wanted as rewards."""

    def __init__(self, first, police, rewards):
        self.first, self.police, self.rewards = first, police, rewards

    def below(self, label, bound):
        return self.first

    def shuffle(self, label, items):
        if label == "police":
            return tuple(self.police)
        wanted = self.rewards.get(int(label.split(":")[1]), "").split()
        return tuple(sorted(items, key=lambda card: card not in wanted))


def boss(seats=2, rewards="", later=None, first=0, police="gold silver gold silver both"):
    """A game just dealt. `rewards` are round 1's and `later` maps other rounds to theirs; the rest are first cards.

    With two seats and no rewards named, seat 0 holds New York 1, 2, 3 and Boston 4 and hospital, and seat 1 holds the
    Boston prison and Detroit 2, 3, 4 and gun.
    """
    chance, options = Stacked(first, police.split(), {1: rewards, **(later or {})}), BossOptions()
    return Position(BOSS, options, BOSS.initial(seats, options), chance).told(BOSS.start(seats, options, chance))


def send(city, experts=0, occasionals=0):
    return Send(city, experts, occasionals)


def turns(game, *sendings):
    """A turn for each sending, in which the seat then plays its first card."""
    for sending in sendings:
        game = game.after(sending)
        game = game.after(game.legal()[0])
    return game


def playing(game, cards):
    """A turn for each card, in which the seat holds."""
    for card in cards.split():
        game = game.after(HOLD).after(Play(card))
    return game


def at_lap(game, lap):
    while game.state.lap < lap:
        game = turns(game, HOLD)
    return game


def round_of(game, *sendings):
    """These sendings, and then everyone holds until the round is over."""
    finished = len(game.state.history)
    game = turns(game, *sendings)
    while len(game.state.history) == finished:
        game = turns(game, HOLD)
    return game


def at_round(game, number):
    while game.state.round < number:
        game = round_of(game)
    return game


def at_the_end(game):
    while game.waiting:
        game = round_of(game)
    return game


def with_gang(game, seat, **changes):
    gangs = list(game.state.gangs)
    gangs[seat] = structs.replace(gangs[seat], **changes)
    return replace(game, state=structs.replace(game.state, gangs=tuple(gangs)))


def seat_of(game, seat):
    return game.seen_by(None).seats[seat]


def city_of(game, name, seen_by=None):
    return next(city for city in game.seen_by(seen_by).cities if city.name == name)


def row(game):
    return [city.name for city in game.seen_by(None).cities]
