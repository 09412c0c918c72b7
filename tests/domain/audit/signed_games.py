"""Honest games in which every player signs, and the real bots make their moves. They come out the same on every run."""

from functools import cache

import msgspec

from domain.bots import bot_action, level_for, maker_of
from domain.games import GAMES
from domain.table.entries import facts_of
from domain.table.play import BotMove
from tests.domain.audit.games import MINUTE, SeededTables, play
from tests.support.in_memory import TableDriver
from tests.support.short_games import short_options
from tests.support.signing import PlayerKey, head_of

ANN, BO = PlayerKey("ann"), PlayerKey("bo")


def real_bot_move(table, seat, facts):
    level = level_for(table, seat)
    return BotMove(bot_action(table, seat, level, facts), maker_of(table.game, level))


class SigningDriver(TableDriver):
    def join(self, player, seat, seed=None, seen=None):
        seed = f"{player}'s seed" if seed is None else seed
        signed = PlayerKey(player).sign(seen or head_of(self.table), seat, type="join", player=player, seed=seed)
        return self.tables.join(self.id, player, seat, seed, signed)

    def stand_in(self, table, seat, facts):
        return real_bot_move(table, seat, facts)

    def move(self, seat=None):
        table, seat = self.table, self.turn if seat is None else seat
        decision, player = table.decision_of(seat).id, table.seats[seat].player
        if not table.seats[seat].attended:
            move = real_bot_move(table, seat, lambda: facts_of(self.entries[:decision]))
            return self.tables.move_for_bot(self.id, seat, decision, move.action, move.maker)
        action = msgspec.json.decode(msgspec.json.encode(self.choose(table, seat)))
        signed = PlayerKey(player).sign(head_of(table), seat, type="move", decision=decision, action=action)
        return self.tables.move(self.id, player, decision, action, signed)[0]

    def resign(self, seat):
        player = self.table.seats[seat].player
        return self.tables.resign(self.id, player, PlayerKey(player).sign(head_of(self.table), seat, type="resign"))


def waiting_table(seats, game=GAMES["hearts"], seed=0):
    app = SeededTables(seed)
    return SigningDriver(app, app.open(seats, game.id, MINUTE, **short_options(game)).id)


def signed_start(seats, game=GAMES["hearts"], seed=0):
    """Starts a short game. A seat is a player's id, `bot` or `bot:LEVEL`, and the players join in that order."""
    driver = waiting_table(seats, game, seed)
    for seat, player in enumerate(seats):
        if not player.startswith("bot"):
            driver.join(player, seat)
    return driver


@cache
def _saved():
    return msgspec.json.encode(play(signed_start(["bo", "ann", "bot", "bot:random"])).record())


def signed_record():
    """Returns a fresh copy of one hand of Hearts. Bo joins seat 0 in entry 2, and Ann seat 1 in entry 3."""
    return msgspec.json.decode(_saved())
