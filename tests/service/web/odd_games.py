"""Games with no drawing or a faulty one, and with states, options and actions of awkward shapes."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from kifu import Action, Fact, Game, Options, Result, competition_ranks

MARKUP = "<b>[red]x[/red]</b>\x1b[2J"
STATE = {
    "round": 3,
    "open": True,
    "winner": None,
    "motto": MARKUP,
    "nothing": [],
    "board": [[1, None, 3], [4, 5, 6]],
    "hands": [{"seat": 0, "cards": ["AS", "10H"]}, {"seat": 1, "cards": None}],
    "piles": [{"size": 2}, {"size": 9}],
    "mixed": [1, {"deep": {"deeper": [{"seat": 99}, {}]}}, "w" * 200],
}


class Rules(Options, frozen=True):
    lowest_wins: bool = False
    bonus: int = 0
    sides: Literal[6, 20] = 6
    cup: Annotated[Literal["tin", "old_leather"], Meta(description="What the dice are in.")] = "tin"
    bare: bool | None = None


class Pick(Action, frozen=True, tag="pick"):
    row: int
    column: int


class Pass(Action, frozen=True, tag="pass"): ...


class Picked(Fact, frozen=True, tag="picked"):
    seat: int
    number: int


def see(state, viewer) -> Any:
    return 0 if state[0].bare else STATE


def result(state):
    numbers = tuple(number for _, number in sorted(state[2]))
    return Result("played_out", competition_ranks(numbers), numbers) if len(numbers) == state[1] else None


PICK = Game(
    id="pick-one",
    title="Pick One",
    seat_counts=range(2, 9),
    options=Rules,
    actions=Pick | Pass,
    facts=Picked,
    initial=lambda seats, options: (options, seats, ()),
    start=lambda seats, options, chance: [],
    decide=lambda state, seat, action, chance: [Picked(seat, getattr(action, "row", 0))],
    evolve=lambda state, fact: (*state[:2], (*state[2], (fact.seat, fact.number))),
    waiting=lambda state: tuple(seat for seat in range(state[1]) if seat not in dict(state[2])),
    legal=lambda state, seat: [Pass(), *(Pick(row, column) for row in range(40) for column in range(40))],
    result=result,
    see=see,
)
DRAWINGS = {
    "unloadable": "export function draw( {",
    "throwing": "export function draw() { throw new Error('no ink'); }",
    "minimal": 'import { h } from "../../shell/dom.js"; export const draw = () => h("p", {}, "Drawn by itself");',
}


def __getattr__(name):
    """A game for each of `DRAWINGS`, whose folder is in the server's working directory."""
    if name not in DRAWINGS:
        raise AttributeError(name)
    return replace(PICK, id=name, title=name.title(), web=Path(name))


def install(folder):
    """Makes `folder` an installed package of these games, for a server that runs in it."""
    (about := folder / "odd_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: odd-games\nVersion: 1\n")
    points = [f"pick-one = {__name__}:PICK", *(f"{name} = {__name__}:{name}" for name in DRAWINGS)]
    (about / "entry_points.txt").write_text("\n".join(["[kifu.games]", *points]))
    for name, source in DRAWINGS.items():
        (folder / name).mkdir()
        (folder / name / "game.js").write_text(source)
