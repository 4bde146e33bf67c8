"""The teacher's standing decisions, gathered as the analyses take them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .decisions.tasks import TaskGrouping, TaskTitle

# The rater of what is rated in the dashboard.
OWN_RATER = "you"
# By student, test, phase and concept: whether the teacher says that the essay addresses it.
EssayRulings = Mapping[tuple[str, str, str, str], bool]


@dataclass(frozen=True)
class Marking:
    """The teacher's own attempt rules and maxima by assessment, and pairs by test: its two halves, or none."""

    rules: dict[str, str] = field(default_factory=dict)
    maxima: dict[str, float] = field(default_factory=dict)
    pairs: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class TaskCorrections:
    """Each student's, oldest first. `zone` is the course's, which a search's keys need."""

    groupings: dict[str, list[TaskGrouping]] = field(default_factory=dict)
    titles: dict[str, list[TaskTitle]] = field(default_factory=dict)
    zone: str = "UTC"
