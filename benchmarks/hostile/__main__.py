"""The hostile benchmark's command."""

from http.client import HTTPException

import click

from benchmarks.hostile import trial
from benchmarks.hostile.loads import PARTS
from benchmarks.measuring.report import hardware, progress, show


@click.command(context_settings={"show_default": True}, epilog=f"Parts: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS), case_sensitive=False), metavar="[PART]...")
@click.option("--seconds", default=4.0, type=click.FloatRange(0.1, 120), help="How long moves are timed under load.")
@click.option("--bot-answers", default=3, type=click.IntRange(1, 13), help="How many of the strong bot's are timed.")
@click.option("--scale", default=1.0, type=click.FloatRange(0.01, 1), help="Shrinks every load to this share.")
def main(parts: tuple[str, ...], seconds: float, bot_answers: int, scale: float) -> None:
    """Time another player under each named hostile load, or under all of them."""
    click.echo(hardware())
    rows, answered = [], []
    for name in progress(list(dict.fromkeys(parts or PARTS)), "Measuring"):
        try:
            made = trial.run(PARTS[name], seconds, bot_answers, scale)
        except (RuntimeError, OSError, HTTPException) as failure:
            rows.append([name, "failed", "missed"])
            answered.append(f"{name} failed: {failure!r}")
        else:
            rows.append([name, *made.row()])
            answered.append(f"{name}: {made.answered()}")
    show(["load", *trial.HEADINGS], rows)
    click.echo("\n".join(["What the hostile caller was answered:", *answered]))


if __name__ == "__main__":
    main()
