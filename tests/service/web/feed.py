"""Reads from the feed the moves that a visitor's clicks made."""


def moves(player, table):
    entries = player.api("GET", f"/tables/{table}/entries?limit=1000")["items"]
    return [entry["action"] for entry in entries if entry.get("by") == "player"]
