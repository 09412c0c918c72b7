"""The forgeries that an operator can make with the server's seed and key, but with no player's key.

Each takes an honest record and the operator's key, and returns a well chained and sealed record of a whole, legal game.
The victim is the player who joined last. If their key is given as `victim`, they notice nothing and go on signing.
"""

from functools import reduce
from itertools import count

import msgspec
from msgspec.structs import replace

from domain.audit import audited
from domain.canonical import stamp
from domain.receipts import SigningKey
from domain.table import play
from domain.table.draft import Draft
from domain.table.entries import CHAIN_START, Joined, Left, Moved, Started, chained, commitment, facts_of
from domain.table.evolve import evolve, opening
from domain.table.signing import SentSignature
from tests.domain.audit.signed_games import real_bot_move
from tests.support.in_memory import KEY
from tests.support.signing import head_of

STRANGER = SigningKey(bytes([9] * 32))


class Rewriter:
    """Writes a table's log again, from any entry on."""

    def __init__(self, record, key, victim):
        self.record, self.key, self.victim = record, key, victim
        self.honest, self.seed = list(audited(record).entries), bytes.fromhex(record["server_seed"])
        self.joins = [entry for entry in self.honest if isinstance(entry, Joined)]
        self.join, self.entries, self.table = self.joins[-1], [], None

    def keep(self, n):
        self.entries = self.honest[:n]
        self.table = reduce(evolve, self.entries[1:], opening(self.entries[0], self.seed))

    def reopen(self, seed, **changes):
        """Writes every entry before the start again, with the same contents, under this seed."""
        opened = replace(self.honest[0], hash="", commitment=commitment(seed), **changes)
        self.seed, self.entries = seed, [replace(opened, hash=chained(seed, CHAIN_START, opened))]
        self.table = opening(self.entries[0], seed)
        for entry in self.honest[1 : self.join.n]:
            self.add(entry)

    def add(self, entry, **changes):
        entry = replace(entry, n=self.table.n + 1, hash="", **changes)
        self.entries.append(replace(entry, hash=chained(self.seed, self.table.hash, entry)))
        self.table = evolve(self.table, self.entries[-1])

    def write(self, command, *arguments, now=0):
        draft = Draft(self.table, now)
        command(draft, *arguments)
        self.table, self.entries = draft.table, self.entries + draft.entries

    def first_move(self, wanted):
        """Keeps the log up to the first move that offered a choice and is wanted, and returns it and another action."""
        for move in self.honest:
            if isinstance(move, Moved) and wanted(move):
                self.keep(move.n - 1)
                if others := [
                    a for a in self.table.game.choices(self.table.state, move.seat).legal if a != move.action
                ]:
                    return move, others[-1]
        raise AssertionError("the record has no such move")

    def is_victims(self, move):
        return (move.seat, move.by) == (self.join.seat, "player")

    def played_out(self):
        if (table := self.table).status == "waiting":
            facts = tuple(table.game.start(len(table.seats), table.opened.options, table.chance))
            self.add(Started(facts, n=0, at=stamp(table.at)))
        while not self.table.over:
            self._move(self.table, self.table.decisions[0])
        seal = self.key.receipt(self.table.id, self.table.n, self.table.hash, at=stamp(self.table.at))
        forged = {"server_seed": self.seed.hex(), "entries": self.entries, "seal": seal}
        return self.record | msgspec.json.decode(msgspec.json.encode(forged))

    def _move(self, table, decision):
        if decision.deadline is None:
            move = real_bot_move(table, decision.seat, lambda: facts_of(self.entries[: decision.id]))
            self.write(play.move_for_bot, decision.seat, decision.id, move.action, move.maker)
            return
        action, signature = table.game.choices(table.state, decision.seat).legal[0], None
        if self.victim and decision.seat == self.join.seat:
            deed = {"type": "move", "decision": decision.id, "action": msgspec.to_builtins(action)}
            signature = SentSignature(self.victim.sign(head_of(table), decision.seat, **deed), None)
        self.write(play.move, decision.seat, decision.id, action, signature)


def another_server_seed(record, key=KEY, victim=None, keep_signatures=True):
    """Reads the victim's seed, and opens the table again with a server seed of the operator's choice."""
    forger = Rewriter(record, key, victim)
    for join in forger.joins:
        if not (keep_signatures and join is forger.join):
            forger.honest[join.n - 1] = replace(join, signed=None)
    forger.reopen(bytes([7] * 32))
    return forger.played_out()


def another_player_seed(record, key=KEY, victim=None, keep_signatures=True):
    """Stores another seed than the one that the victim sent."""
    forger = Rewriter(record, key, victim)
    forger.keep(forger.join.n - 1)
    forger.add(forger.join, seed="chosen", signed=forger.join.signed if keep_signatures else None)
    return forger.played_out()


def join_held_back(record, key=KEY, victim=None):
    """Holds the victim's join while the player who joined before leaves, and joins again with a chosen seed."""
    forger = Rewriter(record, key, victim)
    accomplice, join = forger.joins[-2], forger.join
    forger.keep(join.n - 1)
    forger.add(Left(accomplice.seat, n=0, at=join.at))
    forger.add(accomplice, at=join.at, seed="chosen", signed=None)
    forger.add(join)
    return forger.played_out()


def move_in_their_name(record, key=KEY, victim=None, keep_signatures=False):
    """Replaces the victim's first choice with another."""
    forger = Rewriter(record, key, victim)
    move, other = forger.first_move(forger.is_victims)
    facts = tuple(forger.table.game.decide(forger.table.state, move.seat, other, forger.table.chance))
    forger.add(move, action=other, facts=facts, signed=move.signed if keep_signatures else None)
    return forger.played_out()


def resignation_in_their_name(record, key=KEY, victim=None):
    forger = Rewriter(record, key, victim)
    forger.keep(forger.join.n + 1)
    forger.write(play.resign, forger.join.seat)
    return forger.played_out()


def move_stored_as_timeout(record, key=KEY, victim=None):
    """Stores a move of the victim's as a timeout, at its deadline and with no maker."""
    forger = Rewriter(record, key, victim)
    move, _ = forger.first_move(
        lambda move: forger.is_victims(move) and move.decision == move.n - 1 > forger.join.n + 1
    )
    forger.add(move, by="timeout", signed=None, at=stamp(forger.table.decision_of(move.seat).deadline))
    return forger.played_out()


def bot_that_peeks(record, key=KEY, victim=None, **changes):
    """Lets a bot make another move than its own. `changes` can give the move another `bot`."""
    forger = Rewriter(record, key, victim)
    move, other = forger.first_move(lambda move: move.by == "bot")
    facts = tuple(forger.table.game.decide(forger.table.state, move.seat, other, forger.table.chance))
    forger.add(move, action=other, facts=facts, **changes)
    return forger.played_out()


def sealed_with_a_new_key(record, key=STRANGER, victim=None):
    """Writes another game, with no player's signature, under a key that is not the server's."""
    forger = Rewriter(record, key, None)
    for join in forger.joins:
        forger.honest[join.n - 1] = replace(join, signed=None)
    forger.reopen(forger.seed, key=key.public)
    return forger.played_out()


def first_difference(honest, forged):
    return next(n for n, one, other in zip(count(1), honest["entries"], forged["entries"]) if one != other)
