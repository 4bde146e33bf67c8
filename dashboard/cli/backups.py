"""Erasing, backing up and restoring."""

from pathlib import Path
from typing import Annotated

import typer

from studytrail.engine.errors import StudytrailError
from studytrail.engine.location import store_path

from . import terminal
from .options import CourseName, Store, open_course

Yes = Annotated[bool, typer.Option("--yes", help="Go ahead, though it cannot be undone.")]


def erase(
    course: CourseName,
    student: Annotated[str | None, typer.Argument(help="A student's id.")] = None,
    whole_course: Annotated[bool, typer.Option("--whole-course", help="Erase the course itself.")] = False,
    yes: Yes = False,
    store: Store = None,
) -> None:
    """Remove a student or a course from the store, for good."""
    if whole_course == (student is not None):
        raise StudytrailError("Name one student to erase, or give --whole-course.")
    what = f'the whole course "{course}"' if student is None else f'"{student}" from "{course}"'
    if not yes:
        raise StudytrailError(f"Erasing {what} cannot be undone. Add --yes to go ahead.")
    correct = open_course(course, store).correct
    alike = []
    if student is None:
        correct.erase_course()
    else:
        alike = correct.erase_student(student)
    terminal.say(f"Erased {what}. Backups and exports made earlier are not changed.")
    if alike:
        terminal.say(f"Still in the course, and perhaps the same person: {', '.join(alike)}.")


def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")], store: Store = None) -> None:
    """Copy the whole store to one file. The dashboard may stay open."""
    from studytrail.engine.api import back_up

    back_up(store_path(store), file)
    terminal.say(f"Backed up to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], store: Store = None) -> None:
    """Make the store a copy of a backup, without the students, searches and teachers removed since."""
    from studytrail.engine.api import restore_and_report

    restored = restore_and_report(store_path(store), file)
    terminal.say(f"Restored {file}.")
    for line in restored.lines:
        terminal.say(line)
    if restored.aside:
        terminal.say(
            f"The store that it replaced is kept as {restored.aside}, until something is next erased."
        )
