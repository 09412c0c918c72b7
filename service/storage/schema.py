"""The ordinary tables, as queries name them. The migrations make them, with their keys and indexes.

Whatever a player wrote refers to `players` with ON DELETE CASCADE, so deleting an account erases it.
"""

import sqlalchemy as sa


def _table(name: str, /, **columns: type[sa.types.TypeEngine]) -> sa.TableClause:  # type: ignore[type-arg]
    return sa.table(name, *(sa.column(column, kind) for column, kind in columns.items()))


installation = _table("installation", name=sa.Text, value=sa.Text)
signing_keys = _table("signing_keys", serial=sa.Integer, public=sa.Text, secret=sa.Text, created_at=sa.BigInteger)
heartbeat = _table("heartbeat", at=sa.BigInteger)
outages = _table(
    "outages",
    went_down=sa.BigInteger,
    came_back=sa.BigInteger,
    unconfirmed=sa.Boolean,
    early_start=sa.BigInteger,
    early_tables=sa.Text,
)
pending_restores = _table("pending_restores", table_id=sa.Text)
players = _table(
    "players",
    id=sa.Text,
    name=sa.Text,
    name_key=sa.Text,
    password_hash=sa.Text,
    operator=sa.Boolean,
    bot=sa.Boolean,
    created_at=sa.BigInteger,
)
name_claims = _table("name_claims", hash=sa.Text, player=sa.Text, expires_at=sa.BigInteger)
sign_ups = _table("sign_ups", id=sa.Text, player=sa.Text, salt=sa.Text, token_hash=sa.Text, expires_at=sa.BigInteger)
deletions = _table("deletions", player=sa.Text, checked=sa.BigInteger, expires_at=sa.BigInteger)
tokens = _table(
    "tokens", id=sa.Text, player=sa.Text, hash=sa.Text, label=sa.Text, scope=sa.Text, created_at=sa.BigInteger
)
plans = _table("plans", table_id=sa.Text, seat=sa.Integer, player=sa.Text, plan=sa.Text, tried=sa.Integer)
vacations = _table("vacations", player=sa.Text, until=sa.BigInteger)
chats = _table("chats", table_id=sa.Text, lines=sa.BigInteger, serial=sa.BigInteger)
chat_lines = _table(
    "chat_lines",
    id=sa.Text,
    table_id=sa.Text,
    n=sa.BigInteger,
    player=sa.Text,
    text=sa.Text,
    at=sa.BigInteger,
    removed=sa.Boolean,
)
tournament_names = _table("tournament_names", id=sa.Text, player=sa.Text, name=sa.Text)
dispute_words = _table("dispute_words", id=sa.Text, player=sa.Text, text=sa.Text)
blocks = _table("blocks", player=sa.Text, blocked=sa.Text, created_at=sa.BigInteger)
restrictions = _table(
    "restrictions", player=sa.Text, kind=sa.Text, reason=sa.Text, created_at=sa.BigInteger, expires_at=sa.BigInteger
)
reports = _table(
    "reports",
    id=sa.Text,
    reporter=sa.Text,
    player=sa.Text,
    name=sa.Text,
    table_id=sa.Text,
    line=sa.BigInteger,
    reason=sa.Text,
    status=sa.Text,
    created_at=sa.BigInteger,
    tournament=sa.Text,
)
moderation_log = _table(
    "moderation_log",
    n=sa.BigInteger,
    at=sa.BigInteger,
    act=sa.Text,
    operator=sa.Text,
    console_user=sa.Text,
    player=sa.Text,
    table_id=sa.Text,
    line=sa.BigInteger,
    until=sa.BigInteger,
    tournament=sa.Text,
)
moderation_words = _table("moderation_words", n=sa.BigInteger, owner=sa.Text, reason=sa.Text, detail=sa.Text)
