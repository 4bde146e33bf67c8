"""The simulated course's content and calendar."""

import datetime as dt
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ZONE = "Europe/London"
FIRST_DAY = dt.datetime(2026, 9, 7)
DAYS_PER_ASSIGNMENT = 14


@dataclass(frozen=True)
class Step:
    concept: str
    searches: list[str]
    page: str
    says: str
    code: str
    hard: bool = False

    def url(self, site: str) -> str:
        return f"https://{site}/{re.sub('[^a-z]+', '-', self.page.lower())}"


@dataclass(frozen=True)
class Assignment:
    name: str
    file: str
    start: dt.datetime
    needs: list[list[Step]]

    @property
    def due(self) -> dt.datetime:
        return self.start + dt.timedelta(days=DAYS_PER_ASSIGNMENT - 3)

    @property
    def steps(self) -> list[Step]:
        return [step for need in self.needs for step in need]


@dataclass(frozen=True)
class Syllabus:
    """`concepts` gives each group's concepts with their synonyms."""

    concepts: dict[str, dict[str, str]]
    assignments: list[Assignment]

    @property
    def steps(self) -> list[Step]:
        return [step for assignment in self.assignments for step in assignment.steps]


@cache
def syllabus() -> Syllabus:
    content = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    assignments = [
        Assignment(
            entry["name"],
            entry["file"],
            FIRST_DAY + dt.timedelta(days=DAYS_PER_ASSIGNMENT * number),
            [[Step(**step) for step in need] for need in entry["needs"]],
        )
        for number, entry in enumerate(content["assignments"])
    ]
    return Syllabus(content["concepts"], assignments)
