"""The routes. Each parses its request, calls one method of one use case, and serialises the result."""

from service.api.routes import (
    about,
    audits,
    blocks,
    chat,
    disputes,
    email,
    lists,
    moderation,
    notices,
    play,
    players,
    ratings,
    reports,
    seating,
    slow_play,
    tokens,
    tournaments,
    views,
    webhooks,
)

ENDPOINTS = [
    endpoint
    for module in (
        players,
        tokens,
        seating,
        views,
        play,
        slow_play,
        lists,
        tournaments,
        notices,
        email,
        webhooks,
        chat,
        audits,
        disputes,
        blocks,
        reports,
        moderation,
        ratings,
        about,
    )
    for endpoint in module.routes.endpoints
]
