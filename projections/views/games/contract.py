"""Temporary: the old path of what is now in `kifu`."""

from kifu import counted as counted
from kifu import listed as listed
