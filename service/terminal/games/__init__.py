"""The registry of each game's drawing."""

from service.terminal.games import boss, hearts, nile, outlaws
from service.terminal.games.parts import Drawing

DRAWINGS: dict[str, Drawing] = {
    "hearts": hearts.draw,
    "nile": nile.draw,
    "boss": boss.draw,
    "outlaws": outlaws.draw,
}
