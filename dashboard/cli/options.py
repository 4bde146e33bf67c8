"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studytrail.engine.location import STORE_VARIABLE

from . import terminal

if TYPE_CHECKING:
    from studytrail.engine.api import Course

Store = Annotated[
    Path | None,
    typer.Option(envvar=STORE_VARIABLE, help="The store's file. The default is in your data folder."),
]
CourseName = Annotated[str, typer.Option("--course", help="The course's name.")]
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="The default is the first free one from 8501.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
Output = Annotated[Path | None, typer.Option(help="A file to write. The default is standard output.")]
NoAnalysis = Annotated[bool, typer.Option("--no-analyze", help="Leave the analysis for later.")]


def day_option(meaning: str) -> object:
    return typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=meaning)


def open_course(
    name: str, store: Path | None, progress: terminal.Progress = lambda step, share: None
) -> "Course":
    from studytrail.engine.api import Course

    return Course(name, store, progress)
