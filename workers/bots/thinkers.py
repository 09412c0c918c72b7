"""Temporary: the old path of what is now in `workers.bots.process_pool`."""

from workers.bots.process_pool import ProcessPool

Thinkers = ProcessPool
