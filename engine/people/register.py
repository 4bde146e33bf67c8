"""The class list, worked out from all that the files say about people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import pandas as pd

from .anchors import AnchorIndex, Anchoring
from .matching import Group, certain_groups
from .person import Person, persons

# The role of someone whom a log shows marking or editing. Only the teacher makes them staff.
LOOKS_LIKE_STAFF = "edits the course"
_STAFF_ROLE = (
    r"(?i).*\b(teacher|editingteacher|instructor|lecturer|professor|tutor|staff|ta|assistant|grader|marker"
    r"|admin(istrator)?|manager|designer|observer|faculty)s?\b.*"
)


_PEOPLE_TYPES = {
    "upload": "int64",
    "who": "str",
    "on_roster": "bool",
    "section": "str",
    "role": "str",
    "has_left": "boolean",
    "left_on": "M8[us]",
}
Anchors = Sequence[str]


def _nobody() -> pd.DataFrame:
    return pd.DataFrame(columns=list(_PEOPLE_TYPES)).astype(_PEOPLE_TYPES)


@dataclass(frozen=True)
class PeopleEvidence:
    """All that files say of a course's people, and what the teacher has decided of them, oldest first.

    A match says whether two people are the same, and each of `staff` whether one is. `earlier` has the
    descriptions that were on the class list before this change to it.
    """

    people: pd.DataFrame = field(default_factory=_nobody)
    matches: Sequence[tuple[Anchors, Anchors, bool]] = ()
    staff: Sequence[tuple[Anchors, bool]] = ()
    course_key: str = ""
    earlier: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Register:
    """`members` gives each `who` its student. `students` has a row for each, and `groups` their descriptions."""

    members: pd.DataFrame
    students: pd.DataFrame
    groups: dict[str, Group]
    apart: set[frozenset[str]]
    anchoring: Anchoring

    def describe(self, student: str) -> str:
        name = next((person.ids.name for person in self.groups[student] if person.ids.name), student)
        return student if student.startswith(name) else f"{name} ({student})"


def build_register(evidence: PeopleEvidence) -> Register:
    rows = evidence.people.astype(_PEOPLE_TYPES)
    people = persons(rows)
    verdicts = _verdicts(people, evidence)
    apart = {frozenset(pair) for pair, is_same in verdicts.items() if not is_same}
    groups = certain_groups(people, [pair for pair, is_same in verdicts.items() if is_same], apart)
    by_label = dict(zip(_unique(_label(group) for group in groups), groups, strict=True))
    members = pd.DataFrame(
        [
            (person.who, label, person.ids.name or None, person.email or None)
            for label, group in by_label.items()
            for person in group
        ],
        columns=["who", "student", "name", "email"],
        dtype="str",
    )
    anchoring = Anchoring(by_label, evidence.course_key, evidence.earlier)
    is_staff = {anchoring.student(anchors): verdict for anchors, verdict in evidence.staff}
    return Register(members, _students(rows.merge(members, on="who"), is_staff), by_label, apart, anchoring)


def _verdicts(people: list[Person], evidence: PeopleEvidence) -> dict[tuple[str, str], bool]:
    """For each two descriptions that the teacher has spoken of, whether their last word was "the same"."""
    present = AnchorIndex({person.who: person.who for person in people}, evidence.course_key)

    @cache
    def without_the_teacher() -> Anchoring:
        groups = certain_groups(people, [], set())
        return Anchoring({group[0].who: group for group in groups}, evidence.course_key)

    def whos(anchors: Anchors) -> list[str]:
        if found := present.whos(anchors):
            return found
        # Their uploads were undone, but another file may describe them now.
        who = without_the_teacher().student(anchors)
        return [who] if who else []

    verdicts = {}
    for first, second, is_same in evidence.matches:
        for one, other in product(whos(first), whos(second)):
            if one != other:
                verdicts[min(one, other), max(one, other)] = is_same
    return verdicts


def _students(described: pd.DataFrame, decided_staff: dict[str | None, bool]) -> pd.DataFrame:
    # The roster has the last word, and among rosters the latest.
    described = described.sort_values(["on_roster", "upload", "who"], kind="stable")
    students = described.groupby("student")[["name", "email", "section", "role", "on_roster"]].last()
    leaving = (
        described[described.has_left.notna()].drop_duplicates("student", keep="last").set_index("student")
    )
    students["has_left"] = students.index.isin(leaving.index[leaving.has_left.astype(bool)])
    students["left_on"] = leaving.left_on
    by_role = students.pop("role").astype("str").str.fullmatch(_STAFF_ROLE)
    is_undecided = ~students.index.isin(list(decided_staff))
    by_teacher = students.index.isin([student for student, is_staff in decided_staff.items() if is_staff])
    students["staff"] = (by_role & is_undecided) | by_teacher
    suspected = students.index.isin(described.student[described.role == LOOKS_LIKE_STAFF])
    students["looks_like_staff"] = ~students.staff & suspected & is_undecided
    return students.reset_index()


def _label(group: Group) -> str:
    """The roster's id, else the institution's, the platform's, the email or the name."""
    choices = (
        [person.ids.student for person in group if person.on_roster],
        [person.number for person in group],
        [person.ids.platform_id for person in group],
        [person.ids.login for person in group],
        [person.email for person in group],
        [person.ids.label for person in group],
    )
    return next(min(given) for texts in choices if (given := [text for text in texts if text]))


def _unique(labels: Iterable[str]) -> list[str]:
    wanted = list(labels)
    taken, last_number, unique = set(wanted), dict.fromkeys(wanted, 0), []
    for label in wanted:
        candidate = label
        last_number[label] += 1
        while last_number[label] > 1 and (candidate := f"{label} ({last_number[label]})") in taken:
            last_number[label] += 1
        taken.add(candidate)
        unique.append(candidate)
    return unique
