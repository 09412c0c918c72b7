"""Computes skeletons, as Unicode Technical Standard 39 defines them: texts that look alike share one."""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

# The library's table has one on each side of a character that is written from right to left.
_LEFT_TO_RIGHT_MARK = "\u200e"


def skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Maps each character to the one text that stands for all that look like it. Reading the table takes 0.1 s.

    The library lists each of Unicode's pairs in both directions, so a prototype is the side that is in more pairs.
    """
    lookalikes = load("confusables.json")

    def rank(listed: str) -> tuple[int, int, str]:
        text = listed.strip(_LEFT_TO_RIGHT_MARK)
        return -len(lookalikes[listed]), -len(unicodedata.normalize("NFD", text)), text

    return {
        ord(character): min(map(rank, [listed, others[0]["c"]]))[-1]
        for listed, others in lookalikes.items()
        if len(character := listed.strip(_LEFT_TO_RIGHT_MARK)) == 1
    }
