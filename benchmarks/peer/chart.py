"""Draws moves a second as an SVG bar chart, with no background and colours legible on white and near-black."""

from collections.abc import Mapping
from html import escape

from benchmarks.peer.setups import Setup

_INK = "#767d86"
_BARS = {"kifu": "#2f81f7", "boardgame": "#8c959f"}
_WIDTH, _LABELS, _LONGEST, _ROW = 680, 220, 390, 30


def chart(title: str, rates: Mapping[Setup, float]) -> str:
    marks = [f'<text x="0" y="18" font-weight="600">{escape(title)}</text>']
    for row, setup in enumerate(sorted(rates, key=lambda setup: -rates[setup]), start=1):
        top, length = row * _ROW + 4, round(_LONGEST * rates[setup] / max(rates.values()))
        marks += [
            f'<text x="{_LABELS - 10}" y="{top + 15}" text-anchor="end">{escape(setup.label)}</text>',
            f'<rect x="{_LABELS}" y="{top}" width="{length}" height="20" rx="2" fill="{_BARS[setup.server]}"/>',
            f'<text x="{_LABELS + length + 8}" y="{top + 15}" font-weight="600">{rates[setup]:,.0f}</text>',
        ]
    height = (len(rates) + 1) * _ROW
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="14" fill="{_INK}">'
    )
    return "\n".join([opening, f"<title>{escape(title)}</title>", *marks, "</svg>\n"])
