"""The strong bots of The Boss and Nile against rivals in several styles."""

from benchmarks.tournament import boss_rivals, nile_rivals
from benchmarks.tournament.match import BASIC, STRONG, WINS, Match
from kifu import Bot
from service.arena.players import Strategy


def _seated(*styles: Bot) -> list[Strategy]:
    return [Strategy(style.__name__, style) for style in styles]


BOSS = _seated(boss_rivals.sniper, boss_rivals.spreader, boss_rivals.bully, boss_rivals.bluffer, boss_rivals.searcher)
NILE = _seated(nile_rivals.planter, nile_rivals.raider, nile_rivals.hoarder, nile_rivals.trader)

MATCHES = {
    **{f"boss-{rival.name}": Match("boss", 2, (STRONG, rival), WINS, 40) for rival in BOSS},
    **{f"nile-{rival.name}": Match("nile", 4, (STRONG, rival), WINS, 100) for rival in NILE},
    "nile-four": Match("nile", 4, (STRONG, BASIC), WINS, 200),
    "boss-four": Match(
        "boss", 4, (STRONG, *_seated(boss_rivals.sniper, boss_rivals.spreader, boss_rivals.bluffer)), WINS, 10
    ),
}
