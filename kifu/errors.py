"""The errors that a game raises, and the one that a mistake in its declaration causes."""

import traceback


class Refusal(Exception):
    """A request that is turned down, with a stable code and a sentence for the player."""

    def __init__(self, code: str, detail: str, **particulars: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.particulars = particulars


class IllegalMove(Refusal):
    """A well-shaped action that breaks a rule of its game."""


class Malformed(Refusal):
    """A request of the wrong shape. `errors` maps each field at fault, as a dotted path, to what is wrong with it."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in list(errors.items())[:3])
        super().__init__("malformed", detail, errors=errors)


class DeclarationError(Exception):
    """A game is declared in a way that Kifu cannot serve. The message names each mistake."""


def load_failure(error: BaseException) -> str:
    """One line that says why a game or a part of one did not load, and where in its own code."""
    message = " ".join(str(error).split())
    if isinstance(error, DeclarationError):
        return message
    in_modules = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    place = f" ({in_modules[-1].filename}, line {in_modules[-1].lineno})" if in_modules else ""
    return f"{type(error).__name__}: {message}{place}"
