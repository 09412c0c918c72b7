"""Re-exports the actions for `tests/workers/bots/test_runner.py`. Delete it once that imports `actions`."""

from kifu_hearts.actions import Pass, Play

__all__ = ["Pass", "Play"]
