"""Temporary: the old path of what is now in `kifu.forms`."""

from kifu.forms import Name as Name
from kifu.forms import Whole as Whole
from kifu.forms import by_path as by_path
from kifu.forms import fold as fold
from kifu.forms import schema_of as schema_of
