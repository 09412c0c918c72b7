"""Temporary: the old path of what is now in `kifu_hearts.cards`."""

from kifu_hearts.cards import DECK as DECK
