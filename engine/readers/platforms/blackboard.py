"""Blackboard's grade centre. A column's heading holds its maximum, its kind and its id."""

import re

from ...model.options import ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from ..tables.wide import ScoreColumn, gradebook_draft, left_out
from .people import PERSON

_COLUMN = r"(?P<name>.+?) ?\[[^\[\]:]+: ?[^\d\]]*(?P<max>[\d.,]+) ?(?P<kind>[^\]]*)\]( ?\|\d+)?"
_TOTAL = r"(?i)((weighted|running|course) )?total( \w+)?|overall grade|calificación (general|total)"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    marks = []
    totals = []
    for at, heading in sheet.others.items():
        column = re.fullmatch(_COLUMN, heading, re.DOTALL)
        if column and re.fullmatch(_TOTAL, column["name"]):
            totals.append(column["name"])
        elif column and column["kind"].lower() != "text":
            # A mark in brackets after "Needs Grading" is not yet the teacher's.
            score = sheet.text(at).str.replace(
                r"(?i)^(needs (grading|marking)|in progress|ready to post).*", "ungraded", regex=True
            )
            marks.append(ScoreColumn(heading, score, heading, column["max"]))
    return [
        gradebook_draft(
            sheet, marks, lambda heading: re.sub(_COLUMN, r"\g<name>", heading), left_out("totals", totals)
        )
    ]


GRADE_CENTRE = Layout(
    "a Blackboard grade centre",
    PERSON,
    (),
    _translate,
    "Blackboard",
    r".+\[total pts:.*\].*|.+\[.+: .*\] ?\|\d+",
)
