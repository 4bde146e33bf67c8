"""The `studytrail` command. Each command imports what it needs, so that `--help` is instant."""

import datetime as dt
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studytrail.dashboard import terminal
from studytrail.engine.errors import StudytrailError
from studytrail.engine.store.location import STORE_VARIABLE, store_path

if TYPE_CHECKING:
    from studytrail.engine.api import Course

app = typer.Typer(
    help="A dashboard for teachers whose students learn by searching the web.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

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


def _day(meaning: str) -> object:
    return typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=meaning)


@app.command()
def demo(port: Port = None, no_browser: NoBrowser = False, store: Store = None) -> None:
    """Open the dashboard on a simulated course, kept in a store of its own."""
    from studytrail.dashboard.serving import run_server
    from studytrail.engine.demo.install import install_demo

    with terminal.progress() as progress:
        terminal.say(f"The simulated course is in {install_demo(store_path(store), progress)}", error=True)
    run_server(store_path(store), "127.0.0.1", port, open_browser=not no_browser, demo=True)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="A loopback address to listen on.")] = "127.0.0.1",
    port: Port = None,
    no_browser: NoBrowser = False,
    store: Store = None,
) -> None:
    """Open the dashboard on your own courses."""
    from studytrail.dashboard.serving import run_server

    run_server(store_path(store), host, port, open_browser=not no_browser, demo=False)


@app.command("import")
def import_files(
    files: Annotated[list[Path], typer.Argument(help="Files, each recognised by its content.")],
    course: CourseName,
    student: Annotated[str | None, typer.Option(help="The owner of a file that names nobody.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The course's zone, such as Europe/London.")] = None,
    date_order: Annotated[
        str | None, typer.Option(help="dmy or mdy, where every date reads both ways.")
    ] = None,
    max_score: Annotated[float | None, typer.Option(help="The maximum of scores that state none.")] = None,
    attempt: Annotated[str | None, typer.Option(help="first, last or best: the attempt that counts.")] = None,
    assessment: Annotated[str | None, typer.Option(help="A quiz's name. The default is its file's.")] = None,
    phase: Annotated[
        str | None, typer.Option(help="pre or post: take documents as essays written then.")
    ] = None,
    since: Annotated[dt.datetime | None, _day("The first day to keep of a browser history.")] = None,
    until: Annotated[dt.datetime | None, _day("The last day to keep of a browser history.")] = None,
    site: Annotated[
        list[str] | None, typer.Option(help="A site of the course's, to keep from a history.")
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
    with terminal.progress() as progress:
        receipt = _course(course, store, progress).import_files(
            *files,
            student=student,
            timezone=timezone,
            date_order=date_order,
            max_score=max_score,
            attempt=attempt,
            assessment=assessment,
            phase=phase,
            since=since and since.date(),
            until=until and until.date(),
            sites=site or (),
            holds=holds,
            columns={
                ours.strip(): theirs for ours, _, theirs in (pair.partition("=") for pair in column or ())
            },
        )
    terminal.print_receipt(receipt)
    if not no_analyze:
        with terminal.progress() as progress:
            _course(course, store, progress).refresh()


@app.command()
def analyze(
    course: CourseName,
    as_of: Annotated[dt.datetime | None, _day("Use only what is dated before this day.")] = None,
    store: Store = None,
) -> None:
    """Work out tasks, planning, gains, gaze, who needs help and what to recommend."""
    with terminal.progress() as progress:
        analysis = _course(course, store, progress).analyze(as_of.date() if as_of else None)
    terminal.say(
        f"Analysed {course}" + (f", as it stood on {day}." if (day := analysis.reference_day) else ".")
    )


@app.command()
def export(
    table: Annotated[
        str, typer.Argument(help="Such as students, scores, tasks or support; or all, for a workbook.")
    ],
    course: CourseName,
    output: Output = None,
    store: Store = None,
) -> None:
    """Write one of a course's tables as CSV, or as a workbook if --output ends in .xlsx."""
    from studytrail.engine.exports import EXPORTS
    from studytrail.engine.spreadsheets import write_csv, write_workbook

    is_workbook = output is not None and output.suffix.lower() == ".xlsx"
    if table == "all" and not is_workbook:
        raise StudytrailError("All tables go into a workbook: add --output NAME.xlsx.")
    with terminal.progress() as progress:
        tables = {
            name: _course(course, store, progress).table(name)
            for name in (EXPORTS if table == "all" else [table])
        }
    with terminal.writing_to(output, store_path(store)) as stream:
        if is_workbook:
            write_workbook(tables.items(), stream)
        else:
            write_csv(tables[table], stream)


@app.command()
def report(
    course: CourseName,
    student: Annotated[
        str | None, typer.Argument(help="A student's id. Without one, the class report.")
    ] = None,
    handout: Annotated[bool, typer.Option("--handout", help="The page for the student to keep.")] = False,
    output: Output = None,
    store: Store = None,
) -> None:
    """Write a printable HTML page on a student or the class."""
    from studytrail.dashboard.reports.printing import Printer
    from studytrail.engine.store import courses
    from studytrail.engine.store.connection import reading

    if handout and student is None:
        raise StudytrailError("Name the student that the handout is for.")
    with terminal.progress() as progress:
        _course(course, store, progress).refresh()
    with reading(store_path(store)) as connection:
        printer = Printer(connection, courses.require(connection, course))
        if student is None:
            page = printer.class_report()
        else:
            page = printer.handout(student) if handout else printer.student_report(student)
    with terminal.writing_to(output, store_path(store)) as stream:
        stream.write(page.encode())


@app.command()
def kit(
    output: Annotated[Path, typer.Option(help="The zip to write.")] = Path("studytrail-kit.zip"),
    store: Store = None,
) -> None:
    """Write the student kit: the browser extension, the code recorder, instructions and a notice."""
    from studytrail.engine.collectors.kit import student_kit

    with terminal.writing_to(output, store_path(store)) as stream:
        stream.write(student_kit())
    terminal.say(f"Wrote {output}.")


@app.command()
def configure(
    course: CourseName,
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
    store: Store = None,
) -> None:
    """Change a course's settings. They take effect at its next analysis or export."""
    correct = _course(course, store).correct
    if (language, encoder, screen) == (None, None, None):
        raise StudytrailError("Give --language, --encoder or --screen.")
    if screen:
        correct.set_screen(*screen)
    if language is not None:
        correct.set_language(language)
    if encoder is not None:
        correct.set_encoder(None if encoder.lower() == "off" else encoder)


@app.command()
def uploads(course: CourseName, store: Store = None) -> None:
    """List a course's uploads, with the numbers that `undo` takes."""
    for upload in _course(course, store).uploads().itertuples():
        terminal.say(f"{upload.upload:>4}  {upload.imported_at:%Y-%m-%d}  {upload.file}: {upload.layout}")


@app.command()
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
        chosen = _course(course, store, progress)
        names = chosen.undo(upload)
        if not no_analyze:
            chosen.refresh()
    terminal.say(f"Took out {', '.join(names)}.")


def _course(
    name: str, store: Path | None, progress: terminal.Progress = lambda step, share: None
) -> "Course":
    from studytrail.engine.api import Course

    return Course(name, store, progress)


def main() -> None:
    # Stores and exports hold students' data, so they are their owner's alone.
    os.umask(0o077)
    try:
        app()
    except StudytrailError as error:
        terminal.fail(str(error))
    except OSError as error:
        terminal.fail(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
    except MemoryError:
        terminal.fail("The computer ran out of memory. Close other programs, or import fewer files at once.")
    except Exception as error:
        if os.environ.get("STUDYTRAIL_DEBUG"):
            raise
        terminal.fail(
            f"Studytrail failed unexpectedly ({type(error).__name__}). STUDYTRAIL_DEBUG=1 shows where."
        )
