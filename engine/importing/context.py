"""What a store already holds that bears on reading another file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from ..model.corrections import Marking
from ..model.decisions.log import Made
from ..model.decisions.privacy import Erasure, FirstErasures, RemovedSearch
from ..model.files import ParsedFile
from ..model.options import ReadOptions
from ..model.timezones import checked_zone, computer_zone
from ..people.register import PeopleEvidence
from ..store import courses, decisions, facts, overlays, students, uploads
from ..store.connection import Connection, exists, reading
from ..store.uploads import EarlierUpload

# What was last confirmed for one history holds for the next.
_CARRIED_OVER = ("since", "until", "sites", "keep_sites")


@dataclass(frozen=True)
class ImportContext:
    """`usual` are the options that a new file is read with unless the teacher gives others.

    `chosen_zone` is the course's zone, where the teacher gives one with this import.
    """

    name: str
    usual: ReadOptions
    key: str = ""
    revision: int = 0
    uploads: list[EarlierUpload] = field(default_factory=list)
    evidence: PeopleEvidence = field(default_factory=PeopleEvidence)
    removed_searches: list[Made[RemovedSearch]] = field(default_factory=list)
    marking: Marking = field(default_factory=Marking)
    erasures: list[Erasure | FirstErasures] = field(default_factory=list)
    chosen_zone: str | None = None

    def in_zone(self, zone: str | None) -> Self:
        if zone is None:
            return self
        zone = checked_zone(zone)
        return replace(self, usual=replace(self.usual, course_zone=zone), chosen_zone=zone)

    def options_for(self, digest: str, given: ReadOptions) -> ReadOptions:
        """A file seen before is read with the answers given then, unless new ones are given now."""
        earlier = self.same_file(digest, given)
        if earlier is None:
            return given.over(self.usual)
        then = earlier.options
        if self.chosen_zone and then.timezone != self.chosen_zone:
            then = replace(then, timezone=None)
        return given.over(then.over(self.usual))

    def same_file(self, digest: str, options: ReadOptions) -> EarlierUpload | None:
        """The same bytes are another file only when they are said to be another student's."""
        for earlier in self.uploads:
            if earlier.digest == digest and (
                options.student is None or earlier.options.student in (None, options.student)
            ):
                return earlier
        return None

    def with_resources_of(self, files: Iterable[ParsedFile]) -> Self:
        """A resource list in the same import counts as the course's already."""
        lists = [
            table.rows
            for one in files
            for table in one.tables
            if table.kind == "resources" and "url" in table.rows
        ]
        urls = self.usual.course_urls.union(*(rows.url.dropna() for rows in lists))
        return replace(self, usual=replace(self.usual, course_urls=urls))


def context_of(store: Path, course_name: str) -> ImportContext:
    if not exists(store):
        return ImportContext(courses.tidy_name(course_name), ReadOptions(course_zone=computer_zone()))
    with reading(store) as connection:
        return context_in(connection, course_name)


def context_in(connection: Connection, course_name: str) -> ImportContext:
    course = courses.find(connection, course_name)
    maps = uploads.column_maps(connection)
    if course is None:
        usual = ReadOptions(course_zone=computer_zone(), remembered_maps=maps)
        return ImportContext(courses.tidy_name(course_name), usual)
    earlier = uploads.earlier_uploads(connection, course.id)
    answers = {name: value for one in earlier for name, value in one.options.answers().items()}
    usual = ReadOptions(
        course_zone=course.timezone,
        course_urls=frozenset(facts.resources(connection, course.id).url.dropna()),
        remembered_maps=maps,
        **{name: answers[name] for name in _CARRIED_OVER if name in answers},
    )
    return ImportContext(
        name=course.name,
        usual=usual,
        key=course.key,
        revision=course.revision,
        uploads=earlier,
        evidence=students.evidence(connection, course.id),
        removed_searches=decisions.load(connection, course.id, RemovedSearch),
        marking=overlays.marking(connection, course.id),
        erasures=[made.decision for made in overlays.erasures(connection, course.id)],
    )
