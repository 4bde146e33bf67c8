"""The class list, worked out from all that the files say about people."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from studytrail.engine.people.matching import Group, certain_groups
from studytrail.engine.people.person import persons

_STAFF_ROLE = (
    r"(?i).*\b(teacher|editingteacher|instructor|lecturer|professor|tutor|staff|ta|assistant|grader|marker"
    r"|admin(istrator)?|manager|designer|observer|faculty)s?\b.*"
)


@dataclass(frozen=True)
class Register:
    """`members` gives each `who` its student; `students` has a row for each."""

    members: pd.DataFrame
    students: pd.DataFrame


def build_register(people: pd.DataFrame) -> Register:
    groups = certain_groups(persons(people))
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
    students["staff"] = students.pop("role").astype("str").str.fullmatch(_STAFF_ROLE)
    return Register(members[["who", "student"]], students.reset_index())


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
