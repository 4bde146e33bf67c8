"""Reading dropped files, and asking what they leave open. Nothing here changes the store."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from studytrail.engine.errors import BadFileError, UnansweredError, UnknownLayoutError
from studytrail.engine.importing import (
    GUESSED,
    Batch,
    ImportContext,
    NothingKeptError,
    Receipt,
    Source,
    from_bytes,
    plan,
)
from studytrail.engine.model.files import ParsedFile
from studytrail.engine.model.options import ReadOptions
from studytrail.engine.text.wording import counted

from ...ui import markup
from . import questions
from .receipt import file_contents, file_heading, kept_rows

_STATE = "preview"
_MOST_PASSED_OVER = 50


@dataclass
class _Dropped:
    """Each answer reruns the page, which should neither read every file again nor plan again."""

    key: object
    batch: Batch
    # What each source's widgets are called, which stays the same as other files come and go.
    places: dict[object, str]
    problems: list[str]
    planned_files: list[ParsedFile] = field(default_factory=list)
    planned_receipt: Receipt | None = None

    def receipt(self, files: list[ParsedFile]) -> Receipt:
        are_the_same = list(map(id, self.planned_files)) == list(map(id, files))
        if self.planned_receipt is None or not are_the_same:
            self.planned_receipt = plan(self.batch.context, files).receipt
            self.planned_files = files
        return self.planned_receipt


def preview(files: Sequence[UploadedFile], context: ImportContext) -> tuple[list[ParsedFile], int]:
    """The files that are ready to save, and how many are not."""
    dropped = _dropped(files, context)
    batch = dropped.batch
    for problem in dropped.problems:
        markup.notice(problem, "problem")
    with st.spinner("Reading…"):
        useless = [source for source in batch.sources if batch.is_passed_over(source, could_be_mended=True)]
    cards = [
        _Card(batch, source, dropped.places[source.open]) for source in batch.sources if source not in useless
    ]
    ready = []
    for card in cards:
        if file := card.draw():
            ready.append((card, file))
    if useless:
        with st.expander(f"{counted(len(useless), 'file')} in the zip cannot be used", expanded=not ready):
            markup.lines(str(batch.read(source)) for source in useless[:_MOST_PASSED_OVER])
    parsed = [file for _, file in ready]
    if parsed:
        receipt = dropped.receipt(parsed)
        for (card, file), found in zip(ready, receipt.files, strict=True):
            with card.contents:
                file_contents(found)
                if file.is_history or file.options.column_map:
                    kept_rows(file)
        markup.lines(receipt.lines)
    return parsed, len(dropped.problems) + len(cards) - len(ready)


def forget_preview() -> None:
    st.session_state.pop(_STATE, None)


def _dropped(files: Sequence[UploadedFile], context: ImportContext) -> _Dropped:
    key = ([file.file_id for file in files], context.name, context.key, context.revision, context.chosen_zone)
    if _STATE in st.session_state and st.session_state[_STATE].key == key:
        return st.session_state[_STATE]
    sources = []
    places: dict[object, str] = {}
    problems = []
    for file in files:
        try:
            inside = from_bytes(file.name, file.getvalue())
        except BadFileError as error:
            problems.append(str(error))
            continue
        sources += inside
        places |= {source.open: f"{file.file_id}-{at}" for at, source in enumerate(inside)}
    st.session_state[_STATE] = _Dropped(key, Batch(sources, ReadOptions(), context), places, problems)
    return st.session_state[_STATE]


@dataclass
class _Card:
    """One file's place on the page."""

    batch: Batch
    source: Source
    place: str
    asked: set[str] = field(default_factory=set)
    contents: DeltaGenerator = field(init=False)

    def draw(self) -> ParsedFile | None:
        with st.container(border=True, gap="xsmall"):
            heading = st.empty()
            self.contents = st.container(gap="xsmall")
            file = self._settled()
            with heading:
                file_heading(self.source.name, file.layout if file else None)
        return file

    def read(self, options: ReadOptions) -> ParsedFile | BadFileError:
        return self.batch.read(self.source, options)

    def _settled(self) -> ParsedFile | None:
        """None while something is still to be said, or is wrong."""
        options = self._with_columns()
        if options:
            options = self._answered(options)
        if options:
            found = self.read(options)
            if isinstance(found, ParsedFile | NothingKeptError):
                options = self._adjusted(found, options)
        if options is None:
            return None
        outcome = self.read(options)
        if isinstance(outcome, BadFileError):
            markup.notice(str(outcome), "problem")
            return None
        return outcome

    def _with_columns(self) -> ReadOptions | None:
        given = self.batch.options
        outcome = self.read(given)
        if isinstance(outcome, UnknownLayoutError):
            markup.quiet("Studytrail does not know this table. Say what it holds, and it will remember.")
        else:
            is_guessed = isinstance(outcome, ParsedFile) and outcome.layout in GUESSED
            if not (is_guessed and st.toggle("Choose the columns myself", key=f"own-{self.place}")):
                return given
        return questions.with_column_map(self.batch.top_rows(self.source), self.place, given)

    def _adjusted(self, found: ParsedFile | NothingKeptError, options: ReadOptions) -> ReadOptions | None:
        """What is offered once a file can be read. None while something is still to be confirmed."""
        if isinstance(found, ParsedFile) and not found.is_history:
            marked = questions.with_marking(found, self.place, options)
            marked = questions.with_own_zone(found, self.place, marked)
            return options if marked == options else self._answered(marked)
        bounded = questions.with_history_bounds(found, self.place, options)
        within = self.read(bounded) if bounded else None
        if bounded and isinstance(within, ParsedFile):
            return questions.with_ticked_sites(within, self.place, bounded)
        return bounded

    def _answered(self, options: ReadOptions) -> ReadOptions | None:
        """None while a question is open."""
        while True:
            asked = self.read(options)
            if not isinstance(asked, UnansweredError) or asked.option in self.asked:
                return options
            self.asked.add(asked.option)
            is_open = st.session_state.get(f"{asked.option}-{self.place}") is None
            if is_open:
                markup.notice(asked.question, "attention")
            else:
                markup.quiet(asked.question)
            answer = questions.answer(asked.option, self.place, self.batch.whos)
            if answer is None:
                return None
            options = replace(options, **{asked.option: answer})
