"""Decisions on who is who."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from .base import Decision

# A change to the class list changes whose every row is.
_EVERYTHING = (
    "class_list",
    "roll",
    "activity",
    "scores",
    "uploaded_essays",
    "essay_rulings",
    "gaze_parts",
    "given_gaze_events",
    "ratings",
    "resource_choices",
    "task_corrections",
)


@dataclass(frozen=True)
class Match(Decision):
    """Two people, each as the anchors of their descriptions, are one student or are not."""

    kind = "match"
    affects = _EVERYTHING
    verbatim = ("first", "second")

    first: tuple[str, ...]
    second: tuple[str, ...]
    is_same: bool
    # A split parts one description from the rest, and holds the rest together.
    is_of_a_split: bool = False

    def without(self, anchors: Collection[str]) -> Self:
        return replace(
            self,
            first=tuple(anchor for anchor in self.first if anchor not in anchors),
            second=tuple(anchor for anchor in self.second if anchor not in anchors),
        )

    def described(self) -> str:
        if self.is_of_a_split:
            return "Split into two people"
        return "Merged as one person" if self.is_same else "Kept apart, as different people"


@dataclass(frozen=True)
class Staff(Decision):
    kind = "staff"
    affects = _EVERYTHING

    is_staff: bool

    def described(self) -> str:
        return "Marked as staff" if self.is_staff else "Marked as a student"
