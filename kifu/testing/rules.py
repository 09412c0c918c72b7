"""The rules of the game contract, word for word as `docs/testing-a-game.md` states them."""

RULES = {
    "loads": "The game, and each optional part that it declares, loads.",
    "no-errors": "A game's functions raise nothing but `IllegalMove` from `decide` and `Malformed` from `stored`.",
    "ends": "Every function returns, and a game played at random ends within 5,000 moves.",
    "immutable": "No function changes the state that it is given.",
    "repeatable": "The same deal and the same moves give the same facts and states.",
    "hash-seed": "Facts, views, legal actions and the basic bot's moves do not depend on `PYTHONHASHSEED`.",
    "labels": "A game uses each label of `chance` once.",
    "waiting": "`waiting` gives a tuple of distinct seats, which is empty exactly when there is a result.",
    "result": "A result has a competition rank for each seat, and a score for each seat or no scores.",
    "has-move": "A seat that is waited for has a legal action.",
    "legal-form": "`legal` lists each action once, as a declared kind, in the stored form that a player can send.",
    "legal-accepted": "`decide` accepts every listed action, and gives at least one fact for it.",
    "unlisted-refused": "Where `legal` lists every action, `decide` refuses all others.",
    "codes": "If the game declares `codes`, every refusal has one of them.",
    "open-decision": "While a seat is waited for, other seats' moves leave its legal actions alone.",
    "facts": "A fact is of a declared kind, is addressed to seats that exist, and is unchanged by being stored.",
    "sentences": "`tell` gives text or `None`.",
    "views": "What `see` gives can be written as JSON, and fits its return annotation.",
    "drawing": "The terminal drawing draws every viewer's view.",
    "bot-legal": "A bot gives a legal action, in stored form.",
    "bot-repeatable": "A bot gives the same action for the same observation and seed.",
    "secret-view": (
        "No view shows what a fact deals to other seats, or all of a fact for nobody, unless the viewer is told too."
    ),
    "secret-feed": "No fact tells a viewer a deal that its view hides from it and that another seat holds.",
    "secret-legal": "A seat's legal actions do not depend on what only other seats know.",
    "secret-refusal": "Whether and how an action is refused depends only on the seat's view, feed and legal actions.",
    "kit-options": "The game accepts the options that its kit gives.",
    "kit-conserved": "The kit's `assert_conserved` passes in every position.",
    "kit-twins": "A viewer cannot tell a game from the twin that the kit's `twin` makes of it.",
}


class Violation(Exception):
    """Raised by a check. The suite adds where it happened, and raises `RuleBroken`."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(detail)
        self.rule = rule
        self.detail = detail


class RuleBroken(AssertionError):
    """A game broke the rule named `rule`. The message says how and where, and gives the command that repeats it."""

    def __init__(self, game_id: str, rule: str, detail: str, *, where: str | None = None, flags: str = "") -> None:
        lines = [
            f"{game_id} breaks the rule `{rule}`: {RULES[rule]}",
            f"  What: {detail}",
            *([f"  Where: {where}"] if where else []),
            f"  Repeat: kifu check-game {game_id} {flags}".rstrip(),
        ]
        super().__init__("\n".join(lines))
        self.rule = rule
