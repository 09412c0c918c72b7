"""Temporary: the old path of what is now in `workers.bots.runner`."""

from typing import Any

from workers.bots.process_pool import ProcessPool
from workers.bots.runner import BotRunner


class Bots(BotRunner):
    def __init__(self, basic: None, strong: None, *arguments: Any) -> None:
        super().__init__(*arguments)

    @property
    def thinkers(self) -> ProcessPool:
        return self.pool
