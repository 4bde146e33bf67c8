"""The class list, worked out from all that the files say about people."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from .matching import Group, certain_groups
from .person import persons

# The role of someone whom a log shows marking or editing. Only the teacher makes them staff.
LOOKS_LIKE_STAFF = "edits the course"
_STAFF_ROLE = (
    r"(?i).*\b(teacher|editingteacher|instructor|lecturer|professor|tutor|staff|ta|assistant|grader|marker"
    r"|admin(istrator)?|manager|designer|observer|faculty)s?\b.*"
)


_PEOPLE_TYPES = {
    **{"upload": "int64", "who": "str", "on_roster": "bool", "section": "str", "role": "str"},
    **{"has_left": "boolean", "left_on": "M8[us]"},
}


def _no_decisions() -> pd.DataFrame:
    return pd.DataFrame(columns=["who", "subject", "value"], dtype="str")


@dataclass(frozen=True)
class PeopleEvidence:
    """All that files, and the teacher's decisions on matches and staff, say of a course's people."""

    people: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=list(_PEOPLE_TYPES)).astype(_PEOPLE_TYPES)
    )
    matches: pd.DataFrame = field(default_factory=_no_decisions)
    staff: pd.DataFrame = field(default_factory=_no_decisions)


@dataclass(frozen=True)
class Register:
    """`members` gives each `who` its student. `students` has a row for each, and `groups` their descriptions."""

    members: pd.DataFrame
    students: pd.DataFrame
    groups: dict[str, Group]
    apart: set[frozenset[str]]

    def describe(self, student: str) -> str:
        name = next((person.ids.name for person in self.groups[student] if person.ids.name), student)
        return student if student.startswith(name) else f"{name} ({student})"


def build_register(evidence: PeopleEvidence) -> Register:
    people, matches = evidence.people.astype(_PEOPLE_TYPES), evidence.matches
    verdicts = list(zip(matches.who, matches.subject, matches.value, strict=True))
    apart = {frozenset((one, other)) for one, other, verdict in verdicts if verdict == "apart"}
    groups = certain_groups(
        persons(people), [(one, other) for one, other, verdict in verdicts if verdict == "same"], apart
    )
    labels = _unique(_label(group) for group in groups)
    members = pd.DataFrame(
        [
            (person.who, label, person.ids.name or None, person.email or None)
            for group, label in zip(groups, labels, strict=True)
            for person in group
        ],
        columns=["who", "student", "name", "email"],
        dtype="str",
    )
    # The roster has the last word, and among rosters the latest.
    said = people.merge(members, on="who").sort_values(["on_roster", "upload", "who"], kind="stable")
    by_student = said.groupby("student")
    students = by_student[["name", "email", "section", "role", "on_roster"]].last()
    leaving = said[said.has_left.notna()].drop_duplicates("student", keep="last").set_index("student")
    students["has_left"] = students.index.isin(leaving.index[leaving.has_left.astype(bool)])
    students["left_on"] = leaving.left_on
    by_role = students.pop("role").astype("str").str.fullmatch(_STAFF_ROLE)
    by_teacher = (
        evidence.staff.merge(members, on="who", suffixes=("_then", ""))
        .groupby("student")
        .value.last()
        .reindex(students.index)
    )
    students["staff"] = (by_teacher == "yes") | (by_role & by_teacher.isna())
    suspected = students.index.isin(said.student[said.role == LOOKS_LIKE_STAFF])
    students["looks_like_staff"] = suspected & by_teacher.isna() & ~students.staff
    return Register(members, students.reset_index(), dict(zip(labels, groups, strict=True)), apart)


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
