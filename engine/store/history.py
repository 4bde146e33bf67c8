"""The list of a course's changes, as the teacher reads it."""

from itertools import groupby

import pandas as pd

from ..model.decisions.base import Decision
from ..model.decisions.log import Made
from ..model.decisions.people import Match
from ..model.timezones import on_wall_clock
from ..people.anchors import AnchorIndex
from ..people.identifiers import Identifiers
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
        about = ", ".join(dict.fromkeys(name for made in log for name in _named(made, index, names)))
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


def _named(made: Made[Decision], index: AnchorIndex, names: dict[str, str]) -> list[str]:
    decision = made.decision
    if not isinstance(decision, Match):
        return [names.get(made.student or "", _ABSENT)] if made.is_about_a_student else []
    if decision.is_of_a_split and decision.is_same:
        return []
    # As their files describe them, since two who were merged have one name now.
    return [_described(index.whos(side)) for side in (decision.first, decision.second)]


def _described(whos: list[str]) -> str:
    if not whos:
        return _ABSENT
    ids = Identifiers.of(whos[0])
    detail = ids.student or ids.email or ids.login or ids.platform_id
    return f"{ids.name} ({detail})" if ids.name and detail else ids.label
