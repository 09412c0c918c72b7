"""A client for Kifu's REST API. `docs/python-client.md` describes it.

Each area of the API is a subclass of `Session` in a module of its own, and `Client` has them all.
"""

from kifu.client.accounts import Accounts
from kifu.client.answers import Action, Entry, Record, Summary, View
from kifu.client.chat import Chat
from kifu.client.disputes import Disputes
from kifu.client.errors import (
    BadReceipt,
    ClientError,
    NoAnswer,
    NotVerified,
    Refused,
    TournamentNotVerified,
    UnknownServerKey,
)
from kifu.client.lists import Lists
from kifu.client.mail import Mail
from kifu.client.moderation import Moderation
from kifu.client.notices import Notices
from kifu.client.play import Play
from kifu.client.ratings import Ratings
from kifu.client.records import Records
from kifu.client.rows import MoveRow, move_rows
from kifu.client.seating import Seating
from kifu.client.tournaments import Tournaments

__all__ = [
    "Action",
    "BadReceipt",
    "Client",
    "ClientError",
    "Entry",
    "MoveRow",
    "NoAnswer",
    "NotVerified",
    "Record",
    "Refused",
    "Summary",
    "TournamentNotVerified",
    "UnknownServerKey",
    "View",
    "move_rows",
]


class Client(Accounts, Chat, Disputes, Lists, Mail, Moderation, Notices, Play, Ratings, Seating, Tournaments, Records):
    """One player, or a spectator, on one server. Threads may share it.

    It retries what is safe to repeat, signs what it does, checks each receipt, and keeps its proofs in `folder`.
    """
