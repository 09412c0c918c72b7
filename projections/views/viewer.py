"""Temporary: the old path of what is now in `kifu.viewer`."""

from kifu.viewer import ALL as ALL
from kifu.viewer import SPECTATOR as SPECTATOR
from kifu.viewer import Viewer as Viewer
