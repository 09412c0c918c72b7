"""The field of a request that holds its player's signature."""

from marshmallow import fields


def signed(does: str) -> fields.Raw:
    """Returns the field, for a request whose signature covers `does`.

    The table's command validates it, because a repeat of a stored request is answered whatever it is signed with.
    """
    message = '`"kifu-player/1:" + JCS({"table": ID, "seat": SEAT, "seen": the hash of entry seen, "does": DEED})`'
    return fields.Raw(
        metadata={
            "description": f"Optional. Your own Ed25519 signature of {message}, where DEED is `{does}`.",
            "type": "object",
            "properties": {
                "seen": {"type": "integer", "minimum": 1, "description": "The `n` of the view that you acted on."},
                "key": {"type": "string", "pattern": "^[0-9a-f]{64}$"},
                "signature": {"type": "string", "pattern": "^[0-9a-f]{128}$"},
            },
            "required": ["seen", "key", "signature"],
            "additionalProperties": False,
        }
    )
