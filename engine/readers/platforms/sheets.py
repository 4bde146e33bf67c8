"""A teacher's own sheet: a class list, or marks in columns or in rows."""

import re

import pandas as pd

from ...errors import UnknownLayoutError
from ...model.options import ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet, plain
from ..tables.persons import IDENTITY
from ..tables.wide import ScoreColumn, assessment_name, holds_scores, is_given, left_out, scores_draft
from ..values.numbers import parse_numbers
from .people import PERSON, SOMEBODY

_NUMBER = r"\d+(?:[.,]\d+)?"
# A slash straight after a digit is a date's, as in "Quiz 3/14".
_MAXIMUM = re.compile(
    rf"(?i)\s*[(\[]?\s*(?:(?:(?<!\d)/|out of|max\.?:?|maximum)\s*(?P<out_of>{_NUMBER})"
    rf"|(?<![\d.])(?P<points>{_NUMBER}) ?(?:pts?|points|marks)\.?|%)\s*[)\]]?$"
)
_TOTAL = re.compile(
    r"(.* )?(total|sum|average|avg|mean|overall|gesamt|media|promedio|moyenne)( (score|mark|grade|points))?"
    r"|total .*|(final|course) (grade|mark|score)|percent(age)?|%|rank|gain|(normali[sz]ed|learning) gain"
    r"|diff(erence)?|change|"
)
_NOT_MARKS = re.compile(
    r"(.* )?(age|year|grade level|phone|mobile|tel|zip|postcode|room|seat|locker|period|semester|team"
    r"|gender|sex|credits|"
    r"absences?|attendance|birth|dob|number|id|code|duration|minutes|seconds|count)|no\.?|nr\.?|#|row|index|unnamed.*"
)
_QUESTION = re.compile(r"(q\w?|question|item) ?\d+\w?")
_MAXIMA_ANYWHERE = (
    r"(?i)(points possible|possible points|out of|max(imum|\.)? (score|mark|point)s?|full marks):?"
)
_MAXIMA_AT_TOP = r"(?i)max(imum|\.)?:?"


def _translate(sheet: Sheet, options: ReadOptions) -> list[Draft]:
    people = pd.DataFrame({name: sheet.text(name) for name in IDENTITY if name in sheet.found})
    label = people.sum(axis=1)
    states_maxima = label.str.fullmatch(_MAXIMA_ANYWHERE) | (
        label.str.fullmatch(_MAXIMA_AT_TOP) & (label.index == label.index[0]) & _tops_all(sheet)
    )
    maxima = sheet.only(states_maxima)
    sheet = sheet.only(~states_maxima)
    occasions = [
        name
        for name in ("assessment", "test", "phase")
        if name in sheet.found and _names_occasions(sheet, name)
    ]
    unnamed = {
        sheet.found[name]
        for name in ("assessment", "test", "phase")
        if name in sheet.found and name not in occasions
    }
    headings = {at: text for at, text in enumerate(sheet.headings) if at in sheet.others or at in unnamed}
    columns = (
        []
        if {"role", "left"} & sheet.found.keys()
        else [at for at, text in headings.items() if _holds_marks(text, sheet.text(at))]
    )
    repeats = people[~states_maxima].duplicated().sum()
    if "timestamp" in sheet.found or (not occasions and repeats > max(1, len(sheet.cells) / 3)):
        raise UnknownLayoutError(
            f"{sheet.name} names students, but is neither a class list nor a mark sheet. "
            "Say which column is which, on the upload page or with --as and --column."
        )
    unused = left_out(
        "not marks",
        (text for at, text in headings.items() if at not in columns and is_given(sheet.text(at)).any()),
    )
    if not columns:
        return [sheet.draft("roster", sheet.known(), unused, _ROSTER)]
    occasion = (
        pd.DataFrame({name: sheet.text(name) + " " for name in occasions}).sum(axis=1).str.strip()
        if occasions
        else None
    )
    marks, totals = _score_columns(sheet, columns, maxima, occasion, assessment_name(sheet, options))
    shared = {name: sheet.column(name) for name in ("time", "attempt", "due") if name in sheet.found}
    return [scores_draft(sheet, marks, [*left_out("totals", totals), *unused], **shared)]


def _score_columns(
    sheet: Sheet, columns: list[int], maxima: Sheet, occasion: pd.Series | None, file_name: str
) -> tuple[list[ScoreColumn], list[str]]:
    """The columns as marks, and the headings of those left out as totals."""
    names = {}
    stated = {}
    for at in columns:
        heading = sheet.headings[at]
        found = _MAXIMUM.search(heading)
        names[at] = heading[: found.start()] if found else heading
        in_heading = (found["out_of"] or found["points"] or "100") if found else ""
        stated[at] = next(iter(maxima.text(at)), "") or in_heading or sheet.text("max_score")
    totals = [at for at in columns if _TOTAL.fullmatch(plain(names[at]))]
    scores = [at for at in columns if re.fullmatch("score|marks?|grade|points|result", plain(names[at]))]
    questions = [at for at in columns if _QUESTION.fullmatch(plain(names[at]))]
    rest = [at for at in columns if at not in (*totals, *scores, *questions)]
    whole = file_name if occasion is None else occasion

    def score_column(at: int, assessment: str | pd.Series, item: str = "") -> ScoreColumn:
        return ScoreColumn(sheet.headings[at], sheet.text(at), assessment, stated[at], item)

    # With no other assessment beside it, a total is the mark itself and the questions are its parts.
    if not rest and (totals or scores or occasion is not None):
        main = (scores + totals)[:1]
        found_marks = [score_column(at, whole) for at in main]
        found_marks += [score_column(at, whole, names[at]) for at in questions]
        return found_marks, [names[at] or "%" for at in totals if at not in main]
    separate = [at for at in columns if at not in totals]
    named = {at: names[at] if occasion is None else names[at] + " " + occasion for at in separate}
    return [score_column(at, named[at]) for at in separate], [names[at] or "%" for at in totals]


def _names_occasions(sheet: Sheet, column: str) -> bool:
    """A column headed "Test" may say which test a row is, or hold the marks of one."""
    cells = sheet.text(column)
    return is_given(cells).any() and not holds_scores(cells)


def _holds_marks(heading: str, cells: pd.Series) -> bool:
    if not heading or _NOT_MARKS.fullmatch(plain(heading)) or not holds_scores(cells):
        return False
    return not parse_numbers(cells).median() > 1000


def _tops_all(sheet: Sheet) -> bool:
    """Whether no score is above the first row's, as it would not be if that row holds the maxima."""
    numbers = [parse_numbers(sheet.text(at)) for at in sheet.others]
    return not any(column.max() > column.iloc[0] for column in numbers)


_MARK_SHEET = "a mark sheet"
_ROSTER = "a roster"
GUESSED = (_MARK_SHEET, _ROSTER)
SHEET = Layout(
    _MARK_SHEET,
    {
        **PERSON,
        "role": "roles?",
        "left": "left|withdrawn|withdrew",
        "assessment": "assessment|assignment|exam|quiz|task|subject|activity",
        "test": "test",
        "phase": "phase|occasion|when|time ?point|wave",
        "max_score": r"max(imum|\.)?( ?(score|mark|point)s?)?|out of|points possible",
        "attempt": "attempt",
        "time": "date|time|submitted",
        "due": "due( date)?",
        "timestamp": "timestamp|start time",
    },
    (SOMEBODY,),
    _translate,
)
