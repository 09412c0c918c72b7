"""Temporary: the old path of what is now in `kifu`."""

from kifu import Action as Action
from kifu import AnyGame as AnyGame
from kifu import Fact as Fact
from kifu import Options as Options
from kifu import Result as Result
from kifu import competition_ranks as competition_ranks
from kifu import replaced as replaced
from kifu.values import type_name as type_name
