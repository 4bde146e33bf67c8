"""Reading dropped files, and asking what they leave open. Nothing here changes the store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from studytrail.dashboard.features.add_data import questions as questions
from studytrail.dashboard.features.add_data.receipt import file_contents, file_heading, kept_rows
from studytrail.dashboard.ui import markup
from studytrail.engine.errors import BadFileError, UnansweredError, UnknownLayoutError, UnusableFileError
from studytrail.engine.importing import saving
from studytrail.engine.importing.context import ImportContext
from studytrail.engine.model.files import ParsedFile
from studytrail.engine.model.options import ReadOptions
from studytrail.engine.readers.bundles import bundled
from studytrail.engine.readers.files.grids import read_grids
from studytrail.engine.readers.files.sources import Source, from_bytes
from studytrail.engine.readers.platforms.sheets import GUESSED
from studytrail.engine.readers.tables.browsing import NothingKeptError
from studytrail.engine.readers.tables.recognition import top_rows
from studytrail.engine.text.wording import counted


@dataclass
class _Memory:
    """Each answer reruns the page, which should not read every file again. What a run does not use is dropped."""

    earlier: dict[object, Any]
    used: dict[object, Any] = field(default_factory=dict)

    def once(self, key: object, work: Callable[[], Any]) -> Any:
        if key not in self.earlier:
            try:
                self.earlier[key] = work()
            except BadFileError as error:
                self.earlier[key] = error.with_traceback(None)
        self.used[key] = self.earlier[key]
        return self.used[key]


def preview(
    files: Sequence[UploadedFile], shared: ReadOptions, known: ImportContext
) -> tuple[list[ParsedFile], int]:
    """The files that are ready to save, and how many are not."""
    memory = _Memory(st.session_state.setdefault("previews", {}))
    places: dict[object, str] = {}
    not_ready = 0
    for file in files:
        sources = memory.once(file.file_id, partial(from_bytes, file.name, file.getvalue()))
        if isinstance(sources, BadFileError):
            markup.notice(str(sources), "problem")
            not_ready += 1
        else:
            places |= {source.open: f"{file.file_id}-{at}" for at, source in enumerate(sources)}
    every = [
        source for file in files if isinstance(some := memory.used[file.file_id], list) for source in some
    ]
    cards = [
        _Card(source, places[source.open], memory)
        for source in memory.once(tuple(places.values()), partial(bundled, every))
    ]
    with st.spinner("Reading…"):
        first_looks = [card.read(shared, known) for card in cards]
    wider = known.with_resources_of(look for look in first_looks if isinstance(look, ParsedFile))
    tables = [
        table
        for look in first_looks
        if isinstance(look, ParsedFile)
        for table in look.tables
        if len(table.people)
    ]
    people = [
        who
        for some in (known.evidence.people, *(table.people for table in tables))
        for who in some.who.unique()
    ]
    ready, passed_over = [], []
    for card, look in zip(cards, first_looks, strict=True):
        card.people = people
        if card.source.in_archive and type(look) is UnusableFileError:
            passed_over.append(str(look))
        elif reading := card.draw(shared, wider):
            ready.append((card, reading))
        else:
            not_ready += 1
    if passed_over:
        with st.expander(
            f"{counted(len(passed_over), 'file')} in the zip cannot be used", expanded=not ready
        ):
            markup.lines(passed_over[:50])
    readings = [reading for _, reading in ready]
    if readings:
        receipt = memory.once(
            (known.name, known.revision, *map(id, readings)), partial(saving.plan, known, readings)
        ).receipt
        for (card, reading), found in zip(ready, receipt.files, strict=True):
            with card.contents:
                file_contents(found)
                if reading.is_history or reading.options.column_map:
                    kept_rows(reading)
        markup.lines(receipt.lines)
    st.session_state["previews"] = memory.used
    return readings, not_ready


@dataclass
class _Card:
    """One file's place on the page."""

    source: Source
    place: str
    memory: _Memory
    people: list[str] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)
    contents: DeltaGenerator = field(init=False)

    def read(self, options: ReadOptions, known: ImportContext) -> ParsedFile | BadFileError:
        key = (self.place, len(self.source.companions), options, known.usual, known.key, known.revision)
        plain = self.memory.once(key, partial(saving.prepare, self.source, options, known))
        if (
            isinstance(plain, ParsedFile)
            and plain.is_history
            and plain.options.course_urls != known.usual.course_urls
        ):
            return self.memory.once(
                (key, known.usual.course_urls), partial(saving.prepare, self.source, options, known)
            )
        return plain

    def draw(self, options: ReadOptions, known: ImportContext) -> ParsedFile | None:
        with st.container(border=True, gap="xsmall"):
            heading, self.contents = st.empty(), st.container(gap="xsmall")
            reading = self._settled(options, known)
            with heading:
                file_heading(self.source.name, reading.layout if reading else None)
        return reading

    def _settled(self, given: ReadOptions, known: ImportContext) -> ParsedFile | None:
        options: ReadOptions | None = given
        first = self.read(given, known)
        if isinstance(first, UnknownLayoutError):
            markup.quiet("Studytrail does not know this table. Say what it holds, and it will remember.")
        if isinstance(first, UnknownLayoutError) or (
            isinstance(first, ParsedFile)
            and first.layout in GUESSED
            and st.toggle("Choose the columns myself", key=f"own-{self.place}")
        ):
            top = self.memory.once((self.place, "top"), lambda: top_rows(read_grids(self.source)[0]))
            options = questions.with_column_map(top, self.place, given)
        options = options and self._answered(options, known)
        reading = self.read(options, known) if options else None
        if options and isinstance(reading, ParsedFile | NothingKeptError):
            options = self._adjusted(reading, options, known)
            reading = self.read(options, known) if options else None
        if isinstance(reading, BadFileError):
            markup.notice(str(reading), "problem")
            return None
        return reading

    def _adjusted(
        self, look: ParsedFile | NothingKeptError, options: ReadOptions, known: ImportContext
    ) -> ReadOptions | None:
        """What is offered once a file can be read. None while something is still to be confirmed."""
        if isinstance(look, ParsedFile) and not look.is_history:
            marked = questions.with_marking(look, self.place, options)
            return options if marked == options else self._answered(marked, known)
        bounded = questions.with_history_bounds(look, self.place, options)
        within = self.read(bounded, known) if bounded else None
        if bounded and isinstance(within, ParsedFile):
            return questions.with_ticked_sites(within, self.place, bounded)
        return bounded

    def _answered(self, options: ReadOptions, known: ImportContext) -> ReadOptions | None:
        """None while a question is open."""
        while isinstance(asked := self.read(options, known), UnansweredError):
            if asked.option in self.asked:
                break
            self.asked.add(asked.option)
            is_open = st.session_state.get(f"{asked.option}-{self.place}") is None
            markup.notice(asked.question, "attention") if is_open else markup.quiet(asked.question)
            if (answer := questions.answer(asked.option, self.place, self.people)) is None:
                return None
            options = replace(options, **{asked.option: answer})
        return options
