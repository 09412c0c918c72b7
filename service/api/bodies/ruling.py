"""The body of a ruling on a dispute. The API and `kifu admin rule` both validate with it."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from domain.disputes import Finding
from domain.rulings import Verdict
from kifu.forms import Name
from service.api.fields import LARGEST_NUMBER, FreeText, described, number

LONGEST_REASON = 2000
_MOST_PARTS = 16


class Score(fields.Field[int | list[int]]):
    """A whole number, or a list of them in a game whose scores have several parts."""

    def __init__(self) -> None:
        whole = {"type": "integer", "minimum": -LARGEST_NUMBER, "maximum": LARGEST_NUMBER}
        super().__init__(metadata={"oneOf": [whole, {"type": "array", "items": whole, "maxItems": _MOST_PARTS}]})
        self._whole = number("", lowest=-LARGEST_NUMBER)
        self._parts = fields.List(self._whole, validate=validate.Length(max=_MOST_PARTS))

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> Any:
        return (self._parts if isinstance(value, list) else self._whole).deserialize(value)


class NewRuling(Schema):
    verdict = Name(get_args(Verdict), load_default="dismissed")
    reason = FreeText(LONGEST_REASON, required=True, metadata=described("For the table's players and for operators."))
    ranks = fields.List(number("1 is best.", lowest=1), metadata=described("With `replaced`: a rank for each seat."))
    scores = fields.List(Score(), metadata=described("With `replaced`, if you like: a score for each seat."))


def finding_of(body: Mapping[str, Any]) -> Finding:
    return Finding(body["verdict"], body.get("ranks"), body.get("scores"))
