"""Draws moves a second as an SVG bar chart, with no background and colours legible on white and near-black."""

from collections.abc import Iterator, Mapping
from html import escape

from benchmarks.peer.setups import Setup

_INK = "#767d86"
_BARS = {"kifu": "#2f81f7", "boardgame": "#8c959f"}
_WIDTH, _LABELS, _LONGEST, _ROW = 720, 250, 400, 26


def chart(title: str, groups: Mapping[str, Mapping[Setup, float]]) -> str:
    """Draws each group of bars under its heading, all to one scale."""
    fastest = max((rate for rates in groups.values() for rate in rates.values()), default=1)
    marks, top = [f'<text x="0" y="18" font-weight="600">{escape(title)}</text>'], _ROW
    for heading, rates in groups.items():
        marks.append(f'<text x="{_LABELS}" y="{top + 24}" font-weight="600">{escape(heading)}</text>')
        top += _ROW + 8
        for setup in sorted(rates, key=lambda setup: -rates[setup]):
            marks += _bar(setup, rates[setup], fastest, top)
            top += _ROW
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{top}" viewBox="0 0 {_WIDTH} {top}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="14" fill="{_INK}">'
    )
    return "\n".join([opening, f"<title>{escape(title)}</title>", *marks, "</svg>\n"])


def _bar(setup: Setup, rate: float, fastest: float, top: int) -> Iterator[str]:
    length = round(_LONGEST * rate / fastest)
    yield f'<text x="{_LABELS - 10}" y="{top + 15}" text-anchor="end">{escape(setup.label)}</text>'
    yield f'<rect x="{_LABELS}" y="{top}" width="{length}" height="20" rx="2" fill="{_BARS[setup.server]}"/>'
    yield f'<text x="{_LABELS + length + 8}" y="{top + 15}" font-weight="600">{rate:,.0f}</text>'
