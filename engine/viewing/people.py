"""Everyone that a course's files describe, for saying who is who."""

from functools import cached_property

import pandas as pd

from ..people.register import Register
from ..people.suggestions import likely_matches


class People:
    def __init__(self, register: Register, uploads: pd.DataFrame) -> None:
        self._register = register
        self._file_names = uploads.set_index("upload").file
        # student, staff and looks_like_staff, among others.
        self.everyone = register.students

    @cached_property
    def labels(self) -> dict[str, str]:
        """By student, in the labels' order."""
        labels = {student: self._register.describe(student) for student in self._register.groups}
        return dict(sorted(labels.items(), key=lambda item: item[1]))

    @cached_property
    def likely_matches(self) -> pd.DataFrame:
        return likely_matches(self._register)

    def files_of(self, student: str) -> list[str]:
        uploads = {upload for person in self._register.groups[student] for upload in person.uploads}
        return self._file_names[sorted(uploads)].tolist()

    def descriptions_of(self, student: str) -> dict[str, str]:
        """Each `who`, as the teacher reads it."""
        return {person.who: " · ".join(filter(None, person.ids)) for person in self._register.groups[student]}
