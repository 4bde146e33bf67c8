"""What the teacher can tell a reader that a file does not say."""

import math
from dataclasses import dataclass, fields, replace
from typing import Self

from studytrail.engine.clock import checked_zone
from studytrail.engine.errors import StudytrailError

DATE_ORDERS = ("dmy", "mdy")
ATTEMPT_RULES = ("first", "last", "best")


@dataclass(frozen=True)
class ReadOptions:
    """Every field is optional; a reader asks for one only when the file cannot be read without it."""

    student: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    max_score: float | None = None
    attempt: str | None = None

    def __post_init__(self) -> None:
        if self.timezone is not None:
            object.__setattr__(self, "timezone", checked_zone(self.timezone))
        if self.student is not None:
            object.__setattr__(self, "student", self.student.strip() or None)
        if self.max_score is not None and not 0 < self.max_score < math.inf:
            raise StudytrailError(f"The maximum score must be above 0, not {self.max_score:g}.")
        for label, value, allowed in (
            ("date order", self.date_order, DATE_ORDERS),
            ("attempt rule", self.attempt, ATTEMPT_RULES),
        ):
            if value is not None and value not in allowed:
                raise StudytrailError(f'The {label} must be {" or ".join(allowed)}, not "{value}".')

    def over(self, earlier: Self) -> Self:
        """These answers, with `earlier` ones where these are silent."""
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        return replace(earlier, **{name: value for name, value in given.items() if value is not None})
