"""A player's own blocks."""

from domain.canonical import millis
from service.api.endpoint import RequestContext, Routes
from service.api.paging import Page, PageQuery, Pager
from service.application.use_cases.blocks import Block, BlockService

routes = Routes("Moderation")


@routes("GET", "/v1/me/blocks", scope="play", query=PageQuery(), response=Page[Block])
def list_blocks(request: RequestContext, blocks: BlockService) -> Page[Block]:
    """The players whom the caller has blocked, oldest first."""
    pager = Pager("blocks", request.query)
    return pager.page(blocks.own(request.bearer, pager.after, pager.to_fetch), lambda one: (millis(one.at), one.player))


@routes("PUT", "/v1/me/blocks/<path:player>", scope="play", response=Block)
def block_player(request: RequestContext, blocks: BlockService, player: str) -> Block:
    """Block a player, by id or name.

    They cannot invite you or sit at a waiting table with you, and you do not see their chat.
    """
    return blocks.block(request.bearer, player)


@routes("DELETE", "/v1/me/blocks/<path:player>", scope="play", status=204)
def unblock_player(request: RequestContext, blocks: BlockService, player: str) -> None:
    """Unblock a player, by id or name."""
    blocks.unblock(request.bearer, player)
