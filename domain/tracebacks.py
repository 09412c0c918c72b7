"""Describes an exception for the log. It imports nothing of Kifu's, so a bot's process loads it quickly."""

import traceback


def where(error: BaseException) -> str:
    """An exception's kind and place, without its message, which could name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    return " < ".join([type(error).__name__, *(f"{frame.name}:{frame.lineno}" for frame in reversed(frames))])
