"""Digests of a bot's moves in seeded games, which must be the same on every platform and version of Python."""

import hashlib

import msgspec

from domain.bots import maker_of
from kifu import Chance, Generator

RANDOM_MOVE_CHANCE = 0.2


def observations(game, seats, seeds, **options):
    """The observation at each decision that offers a choice, in one game for each seed.

    The basic bot plays, with some random moves so that unusual positions come up.
    """
    settled, found = game.read_options(options, seats), []
    for seed in seeds:
        chance, rng = Chance(hashlib.sha256(str(seed).encode()).digest()), Generator(seed)
        facts = list(game.start(seats, settled, chance))
        state = game.after(game.initial(seats, settled), facts)
        while waiting := game.waiting(state):
            observation = game.observe(settled, state, waiting[0], facts.copy().copy)
            if len(observation.legal) > 1:
                found.append(observation)
            at_random = rng.random() < RANDOM_MOVE_CHANCE
            action = rng.choice(observation.legal) if at_random else game.parts.basic_bot(observation, rng)
            new_facts = game.decide(state, waiting[0], action, chance)
            state = game.after(state, new_facts)
            facts += new_facts
    return found


def digest(game, maker, decisions):
    """Hash each move with the generator's next number, so that a change in the number of samples shows too.

    A pin belongs to its `maker`, and must never be changed. If a bot's moves change, raise its version in the game's
    `bot_versions`, and pin the new maker. A strong bot falls back to the basic one, so raise its version too.
    """
    level = maker.split("/")[1]
    assert maker_of(game, level) == maker, "The version has changed: pin the moves of the new one."
    bot = {"random": _random_bot, "basic": game.parts.basic_bot, "strong": game.parts.strong_bot}[level]
    moves = hashlib.sha256()
    for seed, observation in enumerate(decisions):
        rng = Generator(seed)
        moves.update(msgspec.json.encode([bot(observation, rng), rng.getrandbits(32)]))
    return moves.hexdigest()[:16]


def _random_bot(observation, rng):
    return rng.choice(observation.legal)
