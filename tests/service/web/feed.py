"""Reads from the feed the moves that a visitor's clicks made."""


def entries(player, table):
    return player.api("GET", f"/tables/{table}/entries?limit=1000")["items"]


def moves(player, table):
    return [entry["action"] for entry in entries(player, table) if entry.get("by") == "player"]
