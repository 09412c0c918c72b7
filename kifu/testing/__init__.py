"""The suite that checks a game against the contract, and what a test kit is written with.

`docs/testing-a-game.md` describes it. `import kifu` does not load it, and it needs no test framework.
"""

from kifu.testing.kit import TypedAction, swapped
from kifu.testing.luck import Rigs
from kifu.testing.play import Position, Story
from kifu.testing.rules import RULES, RuleBroken
from kifu.testing.suite import Report, check_game

__all__ = ["RULES", "Position", "Report", "Rigs", "RuleBroken", "Story", "TypedAction", "check_game", "swapped"]
