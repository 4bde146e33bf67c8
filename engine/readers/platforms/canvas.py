"""Canvas's gradebook, and the student analysis of its classic and new quizzes."""

import re

import pandas as pd

from ...model.options import ReadOptions
from ...text.wording import shortened
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet, plain
from ..tables.wide import ScoreColumn, assessment_name, essay_answers, gradebook_draft, is_given, scores_draft
from ..values.numbers import parse_numbers
from .people import PERSON

# Only an assignment has its id after its name; totals and the teacher's own columns do not.
_ASSIGNMENT = re.compile(r"(.+) \(\d+\)", re.DOTALL)
_QUESTION = re.compile(r"\d+: (?P<wording>.*)", re.DOTALL)
_WHO = {**PERSON, "student": "sis ?(user )?id", "platform_id": "id", "name": "student( name)?|name"}


def _gradebook(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    # The rows above the first id say how marks are posted and, last, the points possible.
    is_student = (sheet.text("platform_id") != "").cummax()
    preamble = sheet.only(~is_student)
    # The test student's name is translated, but its login is always a SHA-1.
    students = sheet.only(is_student & ~sheet.text("login").str.fullmatch("[0-9a-f]{40}"))
    marks = []
    for at, heading in sheet.others.items():
        possible = next(iter(preamble.text(at)[::-1]), "")
        if _ASSIGNMENT.fullmatch(heading) and not possible.startswith("("):
            # N/A is work that was not set for this student.
            score = students.text(at).replace({"N/A": "excused"})
            marks.append(ScoreColumn(heading, score, heading, possible if re.search(r"\d", possible) else ""))
    return [gradebook_draft(students, marks, lambda heading: _ASSIGNMENT.sub(r"\1", heading))]


def _quiz(sheet: Sheet, options: ReadOptions) -> list[Draft]:
    name = assessment_name(sheet, options)
    questions: list[ScoreColumn] = []
    offered = pd.Series(0.0, sheet.cells.index)
    for at, heading in sheet.others.items():
        before = sheet.headings[at - 1] if at else ""
        classic = _QUESTION.fullmatch(before)
        if classic or plain(heading) in ("earnedpoints", "earned points"):
            points = sheet.text(at)
            worth = heading if classic else ""
            wording = classic["wording"] if classic else before
            item = f"{len(questions) + 1}. {shortened(wording, 80)}"
            # An empty cell is a question that this student's draw did not include.
            score = points.where(is_given(points), "excused")
            questions.append(ScoreColumn(before, score, name, worth, item, essay_answers(sheet.text(at - 1))))
            most_points = parse_numbers(pd.Series([worth], dtype="str")).fillna(0).item()
            offered[is_given(points)] += most_points
    score = sheet.text("score")
    maximum = sheet.text("max_score")
    if "max_score" not in sheet.found and offered.max() >= parse_numbers(score).max():
        maximum = pd.Series(f"{offered.max():g}", score.index)
    total = ScoreColumn(sheet.headings[sheet.found["score"]], score, name, maximum)
    return [
        scores_draft(sheet, [total, *questions], time=sheet.column("time"), attempt=sheet.column("attempt"))
    ]


GRADEBOOK = Layout(
    "a Canvas gradebook",
    _WHO,
    ("platform_id", "login|student", "section"),
    _gradebook,
    "Canvas",
    "sis (login|user) id",
)
QUIZ = Layout(
    "a Canvas quiz analysis",
    {
        **_WHO,
        "time": "submitted",
        "attempt": "attempt",
        "score": "(overall ?)?score",
        "max_score": "points ?possible",
    },
    ("time", "score"),
    _quiz,
    "Canvas",
    r"n correct|number ?of ?correct|\d+: .*",
)
