"""What the teacher can tell a reader that a file does not say."""

import datetime as dt
import json
import math
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ..errors import StudytrailError
from ..text.urls import host_of
from .timezones import checked_zone

DATE_ORDERS = ("dmy", "mdy")
ATTEMPT_RULES = ("first", "last", "best")


@dataclass(frozen=True)
class ColumnMap:
    """The teacher's own reading of a table: what it `holds`, and the heading of each of our columns."""

    holds: str
    headings: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ReadOptions:
    """Every answer is optional; a reader asks for one only when the file cannot be read without it.

    `since`, `until`, the course's own `sites` and the ticked `keep_sites` bound what is kept of a browser
    history. `timezone` is this file's own, in place of the course's. The last three fields are not answers but
    what the store already knows, and are neither compared nor saved.
    """

    student: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    max_score: float | None = None
    attempt: str | None = None
    assessment: str | None = None
    phase: str | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    sites: tuple[str, ...] | None = None
    column_map: ColumnMap | None = None
    keep_sites: tuple[str, ...] | None = None
    course_zone: str = field(default="UTC", compare=False)
    course_urls: frozenset[str] = field(default=frozenset(), compare=False)
    remembered_maps: tuple[ColumnMap, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.timezone is not None:
            object.__setattr__(self, "timezone", checked_zone(self.timezone))
        for name in ("student", "assessment"):
            object.__setattr__(self, name, (getattr(self, name) or "").strip() or None)
        for name in ("since", "until"):
            if isinstance(moment := getattr(self, name), dt.datetime):
                object.__setattr__(self, name, moment.date())
        if self.keep_sites is not None:
            hosts = {host_of(site.strip()) for site in self.keep_sites} - {""}
            object.__setattr__(self, "keep_sites", tuple(sorted(hosts)))
        if self.max_score is not None and not 0 < self.max_score < math.inf:
            raise StudytrailError(f"The maximum score must be above 0, not {self.max_score:g}.")
        if self.since and self.until and self.since > self.until:
            raise StudytrailError(
                f"The first day to keep, {self.since}, is after the last, {self.until}. A date given for an "
                "earlier history still holds, so give both --since and --until."
            )
        for label, value, allowed in (
            ("date order", self.date_order, DATE_ORDERS),
            ("phase", self.phase, ("pre", "post")),
            ("attempt rule", self.attempt, ATTEMPT_RULES),
        ):
            if value is not None and value not in allowed:
                raise StudytrailError(f'The {label} must be {" or ".join(allowed)}, not "{value}".')

    @property
    def zone(self) -> str:
        """That of the file's times which name none."""
        return self.timezone or self.course_zone

    def answers(self) -> dict[str, Any]:
        given = {one.name: getattr(self, one.name) for one in fields(self) if one.compare}
        return {name: value for name, value in given.items() if value is not None}

    def over(self, earlier: Self) -> Self:
        """These answers, with `earlier` ones where these are silent."""
        return replace(earlier, **self.answers())

    def to_json(self) -> str:
        return json.dumps(
            self.answers(), default=lambda value: vars(value) if isinstance(value, ColumnMap) else str(value)
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        revive: dict[str, Any] = {
            "since": dt.date.fromisoformat,
            "until": dt.date.fromisoformat,
            "sites": tuple,
            "column_map": lambda saved: ColumnMap(saved["holds"], tuple(map(tuple, saved["headings"]))),
        }
        return cls(
            **{
                name: revive[name](value) if name in revive else value
                for name, value in json.loads(text).items()
            }
        )
