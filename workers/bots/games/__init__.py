"""The registry of each game's bots."""

from workers.bots.games.hearts import basic as hearts_basic
from workers.bots.sight import Strategy

BASIC: dict[str, Strategy] = {
    "hearts": hearts_basic.choose,
}
