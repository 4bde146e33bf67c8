"""Studytrail from Python: the same steps as the command line."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from .editing.corrections import Corrections
from .editing.restoring import restore as restore_and_report
from .errors import StudytrailError
from .importing import saving
from .importing.batch import Batch
from .importing.context import context_of
from .importing.receipts import Receipt
from .location import store_path
from .model.options import ReadOptions
from .readers.files.sources import from_path
from .readers.platforms.mapped import checked_map
from .store import courses, overlays, results, uploads
from .store.connection import Connection, back_up, exists, reading

__all__ = ["Course", "Receipt", "StudytrailError", "back_up", "restore", "restore_and_report"]


def restore(path: Path, source: Path) -> Path | None:
    """Make the store at `path` a copy of a backup. Gives where the store that it replaces, if any, is kept."""
    return restore_and_report(path, source).aside


class Course:
    """A course in a store. The first import makes both.

    `progress` is told what is being done, and the share of that call's work that is behind it.
    """

    def __init__(
        self,
        name: str,
        store: str | Path | None = None,
        progress: Callable[[str, float], None] = lambda step, share: None,
    ) -> None:
        self.name = courses.tidy_name(name)
        self.store = store_path(store)
        self._progress = progress

    def import_files(
        self,
        *files: str | Path,
        timezone: str | None = None,
        file_timezone: str | None = None,
        holds: str | None = None,
        columns: Mapping[str, str] | None = None,
        **answers: Any,
    ) -> Receipt:
        """Save all the files, or none of them.

        `timezone` becomes the course's, and `file_timezone` is for these files alone. `holds` and `columns`
        map a table in no known layout. Each of `answers`, such as `student` or `max_score`, is a field of
        `ReadOptions`.
        """
        if not files:
            raise StudytrailError("Name at least one file to import.")
        for name, value in answers.items():
            if isinstance(value, list | tuple | set):
                answers[name] = tuple(value) or None
        column_map = checked_map(holds or "", dict(columns or {})) if holds or columns else None
        options = ReadOptions(timezone=file_timezone, column_map=column_map, **answers)
        sources = [source for file in files for source in from_path(Path(file))]
        batch = Batch(sources, options, context_of(self.store, self.name).in_zone(timezone))
        parsed = batch.every_file(self._progress)
        self._progress("Saving", len(parsed) / (len(parsed) + 1))
        receipt = saving.save(self.store, batch.context, parsed)
        receipt.lines.extend(f"Passed over: {reason}" for reason in batch.passed_over()[:10])
        return receipt

    @property
    def correct(self) -> Corrections:
        """Merge students, mark staff, change an attempt rule, and so on."""
        self._require_store()
        return Corrections(self.store, self.name)

    def analyze(self, as_of: dt.date | None = None) -> results.Analysis:
        """Work everything out again, from all data or from what is dated before `as_of`."""
        self._require_store()
        from .analyses.pipeline import analyse

        return analyse(self.store, self.name, as_of, self._progress)

    def refresh(self) -> results.Analysis:
        """Analyse only if the data has changed since the last analysis."""
        with self._opened() as opened:
            last = results.last_analysis(*opened)
        return last if last and last.is_current else self.analyze()

    def table(self, name: str) -> pd.DataFrame:
        """An export table, never from an analysis that is out of date."""
        from .exporting.tables import EXPORTS, export_table, needs_analysis

        if name not in EXPORTS:
            raise StudytrailError(f'There is no table called "{name}". Choose from: {", ".join(EXPORTS)}.')
        with self.analysed() if needs_analysis(name) else self._opened() as opened:
            return export_table(*opened, name)

    def analysed(self) -> AbstractContextManager[tuple[Connection, courses.CourseRecord]]:
        """The store, open for reading, with this course's results up to date."""
        self.refresh()
        return self._opened()

    def teachers(self) -> list[str]:
        with self._opened() as (connection, course):
            return sorted(overlays.teachers(connection, course.id))

    def uploads(self) -> pd.DataFrame:
        with self._opened() as (connection, course):
            return uploads.history(connection, course.id)

    def undo(self, upload: int | None = None) -> list[str]:
        """Take out one upload, or every file of the latest import. Gives their names."""
        self._require_store()
        return saving.undo(self.store, self.name, upload)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Connection, courses.CourseRecord]]:
        self._require_store()
        with reading(self.store) as connection:
            yield connection, courses.require(connection, self.name)

    def _require_store(self) -> None:
        if not exists(self.store):
            raise StudytrailError(
                f"There is no store at {self.store}. Import a file first, or check --store."
            )
