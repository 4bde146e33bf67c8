"""Moodle's quiz reports, gradebook and grading worksheet."""

import re

import pandas as pd

from ...model.options import ReadOptions
from ...text.wording import counted
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet, plain
from ..tables.wide import (
    ScoreColumn,
    assessment_name,
    essay_answers,
    gradebook_draft,
    is_given,
    left_out,
    scores_draft,
)
from ..values.numbers import parse_numbers
from .people import PERSON

_QUESTION = re.compile(r"\w{1,6}\.? ?(?P<number>\d+) ?/ ?(?P<maximum>[\d.,]+)")
_RESPONSE = re.compile(r"(?:response|respuesta|antwort|réponse|resposta|risposta) (?P<number>\d+)")
_UNFINISHED = (
    r"(?i)in progress|never submitted|overdue|not started|en curso|nunca presentó|in bearbeitung"
    r"|nie abgegeben|en cours|jamais remis\w*"
)
_POINTS = "real|reale|punkte|brut|echt"
_PERCENT = "percentage|porcentaje|prozent|pourcentage|porcentagem|percentuale"
_ITEM = re.compile(rf"(?P<name>.+) \((?P<unit>{_POINTS}|{_PERCENT})\)", re.IGNORECASE | re.DOTALL)
_TOTAL = re.compile(r"(?i)(.* )?(total|totale|gesamt)|total (de\w*|do|da|du) .*|summe für .*|kurs gesamt")
_MODULE = re.compile(
    r"(?i)(quiz|assignment|lesson|workshop|forum|h5p|scorm package|cuestionario|tarea|test|aufgabe|devoir) ?: "
)


def _quiz(sheet: Sheet, options: ReadOptions) -> list[Draft]:
    # The course's short name comes first, and the gradebook does not have it.
    name = assessment_name(sheet, options)
    if not options.assessment and re.search(r"-(grades|responses)\b", sheet.name):
        _course, _, quiz = name.partition("-")
        name = quiz or name
    grade = sheet.text("grade")
    unfinished = sheet.text("state").str.fullmatch(_UNFINISHED)
    # A student who never tried has a row with no start and no grade.
    waiting = is_given(grade) & ~grade.str.contains(r"\d")
    is_marked = grade.str.contains(r"\d")
    heading = sheet.headings[sheet.found["grade"]]
    total = grade.mask(waiting, "ungraded").mask(unfinished, "missing")
    _, _, maximum = heading.rpartition("/")
    marks = [ScoreColumn(heading, total, name, maximum)]
    for at, heading in sheet.others.items():
        cells = sheet.text(at)
        if question := _QUESTION.fullmatch(plain(heading)):
            # A dash in a marked attempt is a question left unanswered.
            score = cells.where(cells.str.contains(r"\d"), "ungraded").mask(~is_given(cells) & is_marked, "0")
            score = score.mask(unfinished, "missing")
            marks.append(ScoreColumn(heading, score, name, question["maximum"], f"Q{question['number']}"))
        elif response := _RESPONSE.fullmatch(plain(heading)):
            essays = essay_answers(cells)
            if isinstance(essays, pd.Series):
                score = total.where(unfinished, "ungraded")
                marks.append(ScoreColumn(heading, score, name, "", f"Q{response['number']}", essays))
    notes = (
        [f"{counted(unfinished.sum(), 'attempt')} never finished, so not marked."] if unfinished.any() else []
    )
    return [scores_draft(sheet, marks, notes, time=sheet.column("time"))]


def _gradebook(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    items: dict[str, dict[str, pd.Series]] = {}
    for at, heading in sheet.others.items():
        if item := _ITEM.fullmatch(heading):
            unit = "percent" if re.fullmatch(_PERCENT, item["unit"].lower()) else "points"
            items.setdefault(item["name"], {})[unit] = sheet.text(at)
    marks = []
    for name, shown in items.items():
        if not _TOTAL.fullmatch(name):
            score = shown.get("points", shown.get("percent"))
            maximum = _maximum(shown["points"], shown["percent"]) if len(shown) == 2 else ""
            marks.append(ScoreColumn(name, score, name, maximum))
    totals = left_out("totals", filter(_TOTAL.fullmatch, items))
    return [
        gradebook_draft(
            sheet, marks, lambda name: _MODULE.sub("", name, count=1) if _MODULE.match(name) else name, totals
        )
    ]


def _maximum(points: pd.Series, percent: pd.Series) -> str:
    """The gradebook states no maximum, but points beside percentages imply it."""
    share = parse_numbers(percent.str.removesuffix("%").str.strip())
    best = share.fillna(0).idxmax()
    return f"{round(parse_numbers(points)[best] / share[best] * 100, 1):g}" if share[best] > 0 else ""


def _worksheet(sheet: Sheet, options: ReadOptions) -> list[Draft]:
    grade = sheet.text("grade")
    status = sheet.text("status")
    unmarked = pd.Series("missing", status.index).mask(status.str.match("(?i)submitted"), "ungraded")
    name = re.sub(r"^Grades-[^-]*-|-+\d+$", "", assessment_name(sheet, options))
    column = ScoreColumn("Grade", grade.where(is_given(grade), unmarked), name, sheet.text("max_score"))
    return [scores_draft(sheet, [column], time=sheet.column("time"))]


QUIZ = Layout(
    "a Moodle quiz report",
    {
        **PERSON,
        "state": "state|status|estado|état|stato",
        "time": "started( on)?|comenzado( el)?|begonnen( am)?|commencé( le)?|iniciado( em)?|iniziato",
        "grade": r"[^\d/]{3,20}/ ?\d+([.,]\d+)?",
    },
    ("grade", "state|time", "last_name|name|first_name"),
    _quiz,
    "Moodle",
)
GRADEBOOK = Layout("a Moodle gradebook", PERSON, (), _gradebook, "Moodle", rf".+ \(({_POINTS}|{_PERCENT})\)")
WORKSHEET = Layout(
    "a Moodle grading worksheet",
    {
        **PERSON,
        "status": "status",
        "grade": "grade",
        "max_score": "maximum grade",
        "time": r"last modified \(submission\)",
    },
    ("grade", "max_score"),
    _worksheet,
    "Moodle",
    "identifier",
)
