"""The progress bar of a long command. It is drawn only on a terminal, and leaves nothing behind."""

from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
