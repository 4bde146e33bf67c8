"""What a store already holds that bears on reading another file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import pandas as pd

from ..analyses.marks.counting import Marking
from ..model.files import ParsedFile
from ..model.options import ReadOptions
from ..model.timezones import computer_zone
from ..people.register import PeopleEvidence
from ..store import courses, facts, students, uploads
from ..store.connection import Connection, exists, reading
from ..store.decisions import Kind, decided, marking, subjects
from ..store.uploads import EarlierUpload


@dataclass(frozen=True)
class ImportContext:
    """`usual` are the options that a new file is read with unless the teacher gives others."""

    name: str
    usual: ReadOptions
    key: str = ""
    revision: int = 0
    uploads: list[EarlierUpload] = field(default_factory=list)
    evidence: PeopleEvidence = field(default_factory=PeopleEvidence)
    removed_searches: pd.DataFrame = field(default_factory=pd.DataFrame)
    marking: Marking = field(default_factory=Marking)
    erased: frozenset[str] = frozenset()

    def same_file(self, digest: str, options: ReadOptions) -> EarlierUpload | None:
        """The same bytes are another file only when they are said to be another student's."""
        for earlier in self.uploads:
            if earlier.digest == digest and (
                options.student is None or earlier.options.student in (None, options.student)
            ):
                return earlier
        return None

    def with_resources_of(self, readings: Iterable[ParsedFile]) -> Self:
        """A resource list in the same import counts as the course's already."""
        lists = [
            table.rows
            for one in readings
            for table in one.tables
            if table.kind == "resources" and "url" in table.rows
        ]
        urls = self.usual.course_urls.union(*(rows.url.dropna() for rows in lists))
        return replace(self, usual=replace(self.usual, course_urls=urls))


def context_of(store: Path, course_name: str) -> ImportContext:
    if not exists(store):
        return ImportContext(courses.tidy_name(course_name), ReadOptions(timezone=computer_zone()))
    with reading(store) as connection:
        return context_in(connection, course_name)


def context_in(connection: Connection, course_name: str) -> ImportContext:
    course = courses.find(connection, course_name)
    maps = uploads.column_maps(connection)
    if course is None:
        return ImportContext(
            courses.tidy_name(course_name), ReadOptions(timezone=computer_zone(), remembered_maps=maps)
        )
    earlier = uploads.earlier_uploads(connection, course.id)
    # The dates and sites last confirmed for a history hold for the next one.
    bounds = {
        name: value
        for one in earlier
        for name, value in one.options.answers().items()
        if name in ("since", "until", "sites", "keep_sites")
    }
    urls = frozenset(facts.resources(connection, course.id).url.dropna())
    return ImportContext(
        course.name,
        ReadOptions(timezone=course.timezone, course_urls=urls, remembered_maps=maps, **bounds),
        course.key,
        course.revision,
        earlier,
        students.evidence(connection, course.id),
        decided(connection, course.id, Kind.REMOVED_SEARCH),
        marking(connection, course.id),
        subjects(connection, course.id, Kind.ERASED),
    )
