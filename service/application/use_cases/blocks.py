"""A player's own blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import Malformed
from projections.views.table import ERASED_NAME, Time
from service.application.accounts.callers import Bearer
from service.application.accounts.players import Players
from service.application.moderation.blocks import Blocks, StoredBlock


class Block(Struct, frozen=True):
    """`player` is the one who is blocked."""

    player: str
    name: str
    at: Time


@dataclass(frozen=True)
class BlockService:
    blocks: Blocks
    players: Players

    def own(self, caller: Bearer, after: tuple[int, str] | None, limit: int) -> list[Block]:
        """Lists the caller's blocks, oldest first, after the one with this time and player."""
        later = [block for block in self.blocks.of(caller.player) if (block.created_at, block.id) > (after or (0, ""))]
        return self._with_names(later[:limit])

    def block(self, caller: Bearer, id_or_name: str) -> Block:
        other = self.players.identified(id_or_name)
        if other.id == caller.player:
            raise Malformed({"player": ["You cannot block yourself."]})
        return self._with_names([self.blocks.add(caller.player, other.id)])[0]

    def unblock(self, caller: Bearer, id_or_name: str) -> None:
        self.blocks.remove(caller.player, self.players.identified(id_or_name).id)

    def _with_names(self, blocks: Sequence[StoredBlock]) -> list[Block]:
        names = self.players.names([block.id for block in blocks])
        return [Block(block.id, names.get(block.id, ERASED_NAME), stamp(block.created_at)) for block in blocks]
