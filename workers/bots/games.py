"""Temporary: the old path of what is now in `Game.parts`."""

BASIC = STRONG = None
