"""The registry of each game's bots."""

from workers.bots.games.boss import basic as boss_basic
from workers.bots.games.boss import strong as boss_strong
from workers.bots.games.hearts import basic as hearts_basic
from workers.bots.games.hearts import strong as hearts_strong
from workers.bots.games.nile import basic as nile_basic
from workers.bots.games.nile import strong as nile_strong
from workers.bots.games.outlaws import basic as outlaws_basic
from workers.bots.games.outlaws import strong as outlaws_strong
from workers.bots.search import Thinker
from workers.bots.sight import Strategy

BASIC: dict[str, Strategy] = {
    "hearts": hearts_basic.choose,
    "nile": nile_basic.choose,
    "boss": boss_basic.choose,
    "outlaws": outlaws_basic.choose,
}

STRONG: dict[str, Thinker] = {
    "hearts": hearts_strong.choose,
    "nile": nile_strong.choose,
    "boss": boss_strong.choose,
    "outlaws": outlaws_strong.choose,
}
