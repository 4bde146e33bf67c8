"""Fitting a shipped network again."""

from pathlib import Path
from typing import Annotated

import typer

from . import terminal


def refit(
    network: Annotated[str, typer.Argument(help="gaze or recommendations.")],
    folders: Annotated[list[Path], typer.Argument(help="Folders of labelled recordings, or of courses.")],
    output: Annotated[
        Path | None, typer.Option(help="A file to write. The default replaces the weights in use.")
    ] = None,
) -> None:
    """Fit the gaze network or the recommendation ranker again, on your own data."""
    from studytrail.engine import refitting

    with terminal.progress() as progress:
        progress("Fitting", 0.0)
        written = refitting.refit(network, folders, output)
    terminal.say(f"Wrote the weights to {written}.")
