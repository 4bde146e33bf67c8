"""The list of a course's changes, as the teacher reads it."""

from itertools import groupby

import pandas as pd

from ..model.decisions.base import Decision
from ..model.decisions.log import Made
from ..model.decisions.people import Match
from ..model.timezones import on_wall_clock
from ..people.anchors import AnchorIndex
from . import courses, decisions
from .connection import Connection

_ABSENT = "someone whose uploads were undone"
_TYPES = {"change": "int64", "made_at": "M8[us]", "made_by": "str", "about": "str", "what": "str"}


def changes(connection: Connection, course: int) -> pd.DataFrame:
    """change, made_at (on the course's clock), made_by, about, what: the latest first."""
    index = decisions.anchor_index(connection, course)
    sql = "SELECT student, coalesce(name, student) FROM students WHERE course = ?"
    names = dict(connection.execute(sql, [course]).fetchall())
    rows = []
    for change, together in groupby(decisions.load(connection, course, Decision), lambda made: made.change):
        log = list(together)
        students = dict.fromkeys(student for made in log for student in _students(made, index))
        about = ", ".join(names.get(student, _ABSENT) for student in students)
        what = "; ".join(dict.fromkeys(made.decision.described() for made in log))
        rows.append((change, log[0].made_at, log[0].made_by, about, what))
    table = pd.DataFrame(rows[::-1], columns=list(_TYPES)).astype(_TYPES)
    zone = courses.timezone_of(connection, course)
    return table.assign(made_at=on_wall_clock(table.made_at, pd.Series(False, table.index), zone))


def about_student(connection: Connection, course: int, student: str) -> pd.DataFrame:
    """made_at, what: for a student's own copy."""
    own = [made for made in decisions.load(connection, course, Decision) if student in made.students]
    rows = [(made.made_at, made.decision.described()) for made in own]
    return pd.DataFrame(rows, columns=["made_at", "what"]).astype({"made_at": "M8[us]", "what": "str"})


def _students(made: Made[Decision], index: AnchorIndex) -> list[str | None]:
    if isinstance(made.decision, Match):
        return [
            next(iter(index.students(side)), None) for side in (made.decision.first, made.decision.second)
        ]
    return [made.student] if made.is_about_a_student else []
