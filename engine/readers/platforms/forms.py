"""Quizzes made in Google Forms and Microsoft Forms. A question has three columns: answer, points and feedback."""

import re
from dataclasses import replace

from ...model.options import ReadOptions
from ...text.wording import shortened
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from ..tables.wide import ScoreColumn, assessment_name, essay_answers, is_given, scores_draft
from .people import ACCOUNT, PERSON

_POINTS = re.compile(
    r"(?is)(?P<google>.+?)\s*\[(?:score|puntuación|pontuação|punktzahl|punteggio)\]"
    r"|(?:points|puntos|pontos|punkte) ?[-–:] (?P<microsoft>.+)"
)


def _translate(sheet: Sheet, options: ReadOptions) -> list[Draft]:
    name = assessment_name(sheet, options)
    marks = [_score_column(sheet, sheet.found["score"], name)]
    for at, heading in sheet.others.items():
        if question := _POINTS.fullmatch(heading):
            wording = question["google"] or question["microsoft"]
            item = f"{len(marks)}. {shortened(wording, 80)}"
            one = replace(
                _score_column(sheet, at, name), item=item, response=essay_answers(sheet.text(at - 1))
            )
            if not isinstance(one.response, str) or (one.score != "ungraded").any():
                marks.append(one)
    return [scores_draft(sheet, marks, time=sheet.column("time"))]


def _score_column(sheet: Sheet, at: int, name: str) -> ScoreColumn:
    """Google writes "1.00 / 2", "-- / 2" for an answer not yet marked, and "/ 0" where no points were set."""
    cells = sheet.text(at)
    unmarked = ~is_given(cells) | cells.str.fullmatch(r"-+ ?/.*|.*/ ?0")
    return ScoreColumn(
        sheet.headings[at],
        cells.mask(unmarked, "ungraded"),
        name,
        cells.str.extract(r"/ ?([\d.,]+)$")[0].fillna(""),
    )


# In both, "Id" counts the responses and is not a student's.
_WHO = {**PERSON, "student": ACCOUNT["student"][0]}
GOOGLE = Layout(
    "a Google Forms quiz",
    {
        **_WHO,
        "time": "timestamp|marca temporal|horodateur|zeitstempel|carimbo de data/hora|informazioni cronologiche",
        "score": "(total )?score|puntuación( total)?|pontuação( total)?|score total|(gesamt)?punktzahl"
        "|punteggio( totale)?",
    },
    ("time", "score"),
    _translate,
)
MICROSOFT = Layout(
    "a Microsoft Forms quiz",
    {
        **_WHO,
        "time": "completion time|hora de finalización|hora de conclusão|fertigstellungszeit|heure de fin",
        "score": "total points|total de puntos|total de pontos|gesamtpunktzahl|total des points",
    },
    ("time", "score"),
    _translate,
)
