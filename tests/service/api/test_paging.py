import base64
import json

import pytest

from tests.support.disputes import filed, operator, won_by_first
from tests.support.site import ok


@pytest.mark.parametrize("key", [-(2**53), 2**53])
def test_no_list_fails_on_a_cursor_whose_key_is_as_large_as_a_cursor_allows(site, key):
    table = won_by_first(site, "ann", "bo", rated=True)
    ann = operator(site, "ann")
    filed(table)
    ok(ann.post(f"{table.path}/chat", {"text": "Well played."}))
    lists = {
        "blocks": "/v1/me/blocks?",
        "changes": "/v1/me/changes?",
        "chat": f"{table.path}/chat?",
        "disputes": "/v1/disputes?",
        "entries": f"{table.path}/entries?",
        "games": "/v1/games?",
        "inbox": "/v1/me/tables?turn=mine&",
        "keys": "/v1/keys?",
        "leaderboard": "/v1/games/outlaws/leaderboard?",
        "lobby": "/v1/tables?",
        "mine": "/v1/me/tables?",
        "mine-changed": "/v1/me/tables?order=changed&",
        "moderation": "/v1/moderation/log?",
        "my-tournaments": "/v1/me/tournaments?",
        "ratings": f"/v1/players/{ann.id}/ratings?",
        "reports": "/v1/reports?",
        "restrictions": "/v1/moderation/restrictions?",
        "table_disputes": f"{table.path}/disputes?",
        "tokens": "/v1/me/tokens?",
        "tournaments": "/v1/tournaments?",
        "webhooks": "/v1/me/webhooks?",
    }

    def status(name):
        cursor = base64.urlsafe_b64encode(json.dumps([name, key, ""]).encode()).decode()
        return ann.get(f"{lists[name]}cursor={cursor}").status_code

    assert {name: status(name) for name in lists} == dict.fromkeys(lists, 200)
