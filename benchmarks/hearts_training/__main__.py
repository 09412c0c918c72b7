"""Trains the networks from nothing: `python -m benchmarks.hearts_training FILE`."""

from pathlib import Path

import click
from rich.progress import track

from benchmarks.hearts_training.export import save
from benchmarks.hearts_training.schedule import BATCHES, settings
from benchmarks.hearts_training.self_play import DEALS, Trainer


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@click.option("--batches", type=click.IntRange(1), default=BATCHES, show_default=True, help=f"Of {DEALS} hands each.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(file: Path, batches: int, seed: int) -> None:
    """Train the policy networks of the strong Hearts bot by self-play, and write their weights to FILE."""
    if not file.parent.is_dir():
        raise click.BadParameter(f"There is no folder {file.parent}.", param_hint="FILE")
    trainer = Trainer(seed)
    for batch in track(range(batches), "Training"):
        trainer.train(settings(batch, batches))
    save(trainer.actors, file)


if __name__ == "__main__":
    main()
