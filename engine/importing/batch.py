"""Files that are imported together. The command line and the upload page both read them through this."""

from collections.abc import Callable, Sequence
from functools import cached_property

import pandas as pd

from ..errors import BadFileError, UnusableFileError
from ..model.files import ParsedFile
from ..model.options import ReadOptions
from ..readers.bundles import bundled
from ..readers.files.grids import read_grids
from ..readers.files.sources import Source
from ..readers.parsing import read
from ..readers.tables.browsing import NothingKeptError
from ..readers.tables.recognition import top_rows
from .context import ImportContext

# What reading a file came to.
Outcome = ParsedFile | BadFileError
# Each answer on the upload page reruns it. It then goes through the earlier answers again.
_OUTCOMES_KEPT = 5


class Batch:
    """`options` hold for every file. `sources` are the files, with those that are read as one bundled."""

    def __init__(self, sources: Sequence[Source], options: ReadOptions, context: ImportContext) -> None:
        self.sources = bundled(list(sources), options.phase)
        self.options = options
        self.context = context
        self._outcomes: dict[Source, dict[object, Outcome]] = {source: {} for source in self.sources}
        self._top_rows: dict[Source, pd.DataFrame] = {}

    def every_file(
        self, progress: Callable[[str, float], None] = lambda step, share: None
    ) -> list[ParsedFile]:
        """For where nobody can be asked: the first file that leaves anything open is an error."""
        files = []
        for done, source in enumerate(self.sources):
            progress(f"Reading {source.name}", done / (len(self.sources) + 1))
            outcome = self.read(source)
            if isinstance(outcome, ParsedFile):
                files.append(outcome)
            elif not self.is_passed_over(source):
                raise outcome
        if not files:
            reasons = self.passed_over()
            raise UnusableFileError(next((text for text in reasons if "Takeout" in text), reasons[0]))
        return files

    def read(self, source: Source, options: ReadOptions | None = None) -> Outcome:
        """With the batch's options, or with these in their place."""
        options = options or self.options
        outcome = self._outcome(source, options, self.context)
        if _is_history(outcome):
            return self._outcome(source, options, self._with_own_resources)
        return outcome

    def passed_over(self) -> list[str]:
        """Why some files in archives are of no use."""
        return [str(self.read(source)) for source in self.sources if self.is_passed_over(source)]

    def is_passed_over(self, source: Source, *, could_be_mended: bool = False) -> bool:
        """Where a file `could_be_mended`, one that only needs the teacher's word is kept for them."""
        outcome = self.read(source)
        if could_be_mended:
            return source.in_archive and type(outcome) is UnusableFileError
        return source.in_archive and isinstance(outcome, UnusableFileError)

    def top_rows(self, source: Source) -> pd.DataFrame:
        if source not in self._top_rows:
            self._top_rows[source] = top_rows(read_grids(source)[0])
        return self._top_rows[source]

    @cached_property
    def whos(self) -> list[str]:
        """Everyone in the course or in these files."""
        tables = [table.people for file in self._first_files() for table in file.tables if len(table.people)]
        return [who for people in (self.context.evidence.people, *tables) for who in people.who.unique()]

    @cached_property
    def _with_own_resources(self) -> ImportContext:
        return self.context.with_resources_of(self._first_files())

    def _first_files(self) -> list[ParsedFile]:
        outcomes = map(self._first_outcome, self.sources)
        return [outcome for outcome in outcomes if isinstance(outcome, ParsedFile)]

    def _first_outcome(self, source: Source) -> Outcome:
        return self._outcome(source, self.options, self.context)

    def _outcome(self, source: Source, options: ReadOptions, context: ImportContext) -> Outcome:
        kept = self._outcomes[source]
        key = (options, context.usual.course_urls)
        outcome = kept.pop(key, None) or _parsed(source, options, context)
        kept[key] = outcome
        if len(kept) > _OUTCOMES_KEPT:
            del kept[next(iter(kept))]
        return outcome


def _parsed(source: Source, options: ReadOptions, context: ImportContext) -> Outcome:
    try:
        return read(source, context.options_for(source.digest, options))
    except BadFileError as error:
        # Its frames would keep the whole file in memory.
        return error.with_traceback(None)


def _is_history(outcome: Outcome) -> bool:
    return outcome.is_history if isinstance(outcome, ParsedFile) else isinstance(outcome, NothingKeptError)
