"""Temporary: the old path of what is now in `kifu_hearts`."""
