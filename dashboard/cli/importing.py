"""Putting data into a course, and analysing it."""

import datetime as dt
from pathlib import Path
from typing import Annotated

import typer

from studytrail.engine.errors import StudytrailError

from . import terminal
from .options import CourseName, NoAnalysis, Store, day_option, open_course

_NOT_FOR_READING = ("files", "course", "column", "no_analyze", "store")


def import_files(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help="Files, each recognised by its content.")],
    course: CourseName,
    student: Annotated[str | None, typer.Option(help="The owner of a file that names nobody.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The course's zone, such as Europe/London.")] = None,
    file_timezone: Annotated[
        str | None, typer.Option(help="The zone of these files alone, where it is not the course's.")
    ] = None,
    date_order: Annotated[
        str | None, typer.Option(help="dmy or mdy, where every date reads both ways.")
    ] = None,
    max_score: Annotated[float | None, typer.Option(help="The maximum of scores that state none.")] = None,
    attempt: Annotated[str | None, typer.Option(help="first, last or best: the attempt that counts.")] = None,
    assessment: Annotated[str | None, typer.Option(help="A quiz's name. The default is its file's.")] = None,
    phase: Annotated[
        str | None, typer.Option(help="pre or post: take documents as essays written then.")
    ] = None,
    since: Annotated[dt.datetime | None, day_option("The first day to keep of a browser history.")] = None,
    until: Annotated[dt.datetime | None, day_option("The last day to keep of a browser history.")] = None,
    sites: Annotated[
        list[str] | None, typer.Option("--site", help="A site of the course's, to keep from a history.")
    ] = None,
    keep_sites: Annotated[
        list[str] | None,
        typer.Option(
            "--keep-site",
            help="Another host whose pages, if opened from a search, keep their address and title.",
        ),
    ] = None,
    holds: Annotated[
        str | None, typer.Option("--as", help="What a table in no known layout holds, such as marks.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="With --as: ours=theirs, such as student=Pupil.")
    ] = None,
    no_analyze: NoAnalysis = False,
    store: Store = None,
) -> None:
    """Add files to a course, making it if it is new, and analyse it."""
    # Each option for reading is named for the keyword that it is passed as.
    options = {name: value for name, value in context.params.items() if name not in _NOT_FOR_READING}
    pairs = [pair.partition("=") for pair in column or ()]
    columns = {ours.strip(): theirs for ours, _, theirs in pairs}
    with terminal.progress() as progress:
        receipt = open_course(course, store, progress).import_files(*files, columns=columns, **options)
    terminal.print_receipt(receipt)
    if not no_analyze:
        with terminal.progress() as progress:
            open_course(course, store, progress).refresh()


def analyze(
    course: CourseName,
    as_of: Annotated[dt.datetime | None, day_option("Use only what is dated before this day.")] = None,
    store: Store = None,
) -> None:
    """Work out tasks, planning, gains, gaze, who needs help and what to recommend."""
    with terminal.progress() as progress:
        analysis = open_course(course, store, progress).analyze(as_of.date() if as_of else None)
    if analysis.reference_day:
        terminal.say(f"Analysed {course}, as it stood on {analysis.reference_day}.")
    else:
        terminal.say(f"Analysed {course}.")


def configure(
    course: CourseName,
    timezone: Annotated[
        str | None, typer.Option(help="The zone of times that name none, in earlier uploads too.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="For stemming and stop words, such as spanish.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A sentence encoder's hub name or folder, or off.")
    ] = None,
    screen: Annotated[
        tuple[float, float, float, float] | None,
        typer.Option(metavar="PX PX MM MM", help="For gaze: width and height, then width and distance."),
    ] = None,
    readmit_erased: Annotated[
        bool, typer.Option("--readmit-erased", help="Let uploads bring erased students back.")
    ] = False,
    store: Store = None,
) -> None:
    """Change a course's settings. They take effect at its next analysis or export."""
    correct = open_course(course, store).correct
    if (timezone, language, encoder, screen) == (None, None, None, None) and not readmit_erased:
        raise StudytrailError("Give --timezone, --language, --encoder, --screen or --readmit-erased.")
    if readmit_erased:
        correct.readmit_erased()
    if timezone is not None:
        correct.set_timezone(timezone)
    if screen:
        correct.set_screen(*screen)
    if language is not None:
        correct.set_language(language)
    if encoder is not None:
        correct.set_encoder(None if encoder.lower() == "off" else encoder)


def uploads(course: CourseName, store: Store = None) -> None:
    """List a course's uploads, with the numbers that `undo` takes."""
    for upload in open_course(course, store).uploads().itertuples():
        terminal.say(f"{upload.upload:>4}  {upload.imported_at:%Y-%m-%d}  {upload.file}: {upload.layout}")


def undo(
    course: CourseName,
    upload: Annotated[
        int | None, typer.Option(help="The default is every file of the latest import.")
    ] = None,
    no_analyze: NoAnalysis = False,
    store: Store = None,
) -> None:
    """Take an upload out again, as if it had never happened."""
    with terminal.progress() as progress:
        chosen = open_course(course, store, progress)
        names = chosen.undo(upload)
        if not no_analyze:
            chosen.refresh()
    terminal.say(f"Took out {', '.join(names)}.")
