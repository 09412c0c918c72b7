"""A table's chat."""

from collections.abc import Iterator
from typing import cast

from kifu.client.answers import ChatLine
from kifu.client.connection import segment
from kifu.client.session import Named, Session, new_retry_key


class Chat(Session):
    def say(self, table: Named, text: str) -> ChatLine:
        path, body = f"/tables/{segment(table)}/chat", {"text": text}
        return cast(ChatLine, self._connection.send("POST", path, body, repeatable=True, retry_key=new_retry_key()))

    def chat(self, table: Named, *, after: int = 0, wait: float | None = None) -> Iterator[ChatLine]:
        """Lists the lines after line `after`. If there is none, it waits up to `wait` seconds for one."""
        return self._connection.items(f"/tables/{segment(table)}/chat", after=after, wait=wait)
