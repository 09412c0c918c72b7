"""A limit on how deeply JSON from outside may nest, checked before it is parsed."""

import re
from itertools import accumulate

DEEPEST = 32

# The closing quote is optional, so that an unclosed string is scanned once and not again from every quote in it.
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= DEEPEST:
        return False
    return any(depth > DEEPEST for depth in accumulate(map(_STEP.__getitem__, _ALL_BUT_BRACKETS.sub("", text))))
