"""What the command line prints."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, NoReturn

import typer

from studytrail.engine.errors import StudytrailError

if TYPE_CHECKING:
    from studytrail.engine.importing import Receipt

Progress = Callable[[str, float], None]

_REJECTED_SHOWN = 20
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str, *, error: bool = False) -> None:
    """Print, with no control character left for a file's text to steer the terminal by."""
    stream = sys.stderr if error else sys.stdout
    harmless = _CONTROL.sub(" ", text)
    printable = harmless.encode(stream.encoding, "replace").decode(stream.encoding)
    typer.echo(printable, err=error)


def fail(message: str) -> NoReturn:
    say(message, error=True)
    sys.exit(1)


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on a terminal. Elsewhere a line for each step, once the work has proved to be long."""
    if not sys.stderr.isatty():
        yield _line_by_line()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.SpinnerColumn(), bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda step, share: bar.update(task, description=_CONTROL.sub(" ", step), completed=share)


def _line_by_line() -> Progress:
    started = time.monotonic()
    last_step = ""

    def report(step: str, _: float) -> None:
        nonlocal last_step
        if step != last_step and time.monotonic() - started > 2:
            say(f"{step}...", error=True)
            last_step = step

    return report


def print_receipt(receipt: "Receipt") -> None:
    from studytrail.engine.importing import describe_rejected
    from studytrail.engine.text.wording import counted

    say(f"{receipt.course} (time zone {receipt.timezone})")
    for file in receipt.files:
        say(f"  {file.name}" + (f": {file.layout}" if file.layout else ""))
        for line in file.lines:
            say(f"    {line}")
        if len(file.rejected):
            say(f"    {counted(len(file.rejected), 'row')} left out:")
            for line in describe_rejected(file.rejected, _REJECTED_SHOWN):
                say(f"      {line}")
            not_shown = len(file.rejected) - _REJECTED_SHOWN
            if not_shown > 0:
                say(f"      and {not_shown:,} more; the upload page lists them all.")
    for line in receipt.lines:
        say(f"  {line}")


@contextmanager
def writing_to(output: Path | None, store: Path) -> Iterator[IO[bytes]]:
    if output and output.resolve() == store.resolve():
        raise StudytrailError(f"{output} is the store itself. Choose another file for --output.")
    with output.open("wb") if output else nullcontext(sys.stdout.buffer) as stream:
        yield stream
