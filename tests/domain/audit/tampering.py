"""Changes one value of parsed JSON at random."""

NONSENSE = [None, True, 0, -1, 7, 2**70, 1.5, float("nan"), "", "x", "\ud800", [], [[]], [-1], {}, {"type": "moved"}]


def places(holder):
    """Lists the container and key of every value inside `holder`."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def near_misses(value):
    match value:
        case bool():
            return [not value, int(value)]
        case int():
            return [value + 1, value - 1, float(value), str(value), *([bool(value)] if value in (0, 1) else [])]
        case str():
            return [value + " ", value.swapcase(), value[:-1] + ("1" if value.endswith("0") else "0")]
        case list():
            return [[*value, *value[-1:]], [*value, 0], value[::-1]]
        case dict():
            return [value | {"added": None}]
    return [float("nan"), False]


def tamper(holder, key, rng):
    if rng.random() < 0.15:
        del holder[key]
    else:
        others = near_misses(holder[key]) if rng.random() < 0.7 else NONSENSE
        holder[key] = rng.choice([other for other in others if repr(other) != repr(holder[key])])
