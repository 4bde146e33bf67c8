"""Sheets with a column for each assessment or question, as rows of the scores format."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import pandas as pd

from ...errors import UnusableFileError
from ...model.formats import NOTHING, STATUSES
from ...model.options import ReadOptions
from ...text.wording import listed, shortened
from .drafts import Draft
from .layouts import Sheet
from .persons import IDENTITY

_SCORE = r"[-+]?\d{0,4}[.,]?\d+([eE][-+]?\d+)?\s*(%|(/|out of)\s*[\d.,]+)?"
_STATUS = "(?i)" + "|".join(STATUSES.values())
_ESSAY_WORDS = 6
_EXPORT_WORDS = re.compile(
    r"(?i)\.(csv|tsv|txt|xlsx?|ods|gz)\b|\s*\(\d+(-\d+)?\)|[-_ ](grades|responses|calificaciones|respuestas)(?=\W|$)"
    r"|[ _](quiz|survey)[ _]student[ _]analysis[ _]report|[ _]student[ _]analysis([ _]report)?|\s*\(responses\).*"
)


@dataclass(frozen=True)
class ScoreColumn:
    """One column of scores. Each part is a text for every row, or a column of them."""

    heading: str
    score: pd.Series
    assessment: str | pd.Series
    max_score: str | pd.Series = ""
    item: str = ""
    response: str | pd.Series = ""


def scores_draft(
    sheet: Sheet,
    marks: Sequence[ScoreColumn],
    notes: Iterable[str] = (),
    label: str = "",
    **shared: pd.Series,
) -> Draft:
    """`shared` are further columns that hold for the whole of a row, such as its time."""
    if not marks:
        raise UnusableFileError(f"{sheet.name} has no column of numeric marks. {' '.join(notes)}".strip())
    people = {name: sheet.column(name) for name in (*IDENTITY, "section") if name in sheet.found}
    rows = pd.DataFrame(people | shared, sheet.cells.index)
    cells = pd.concat([rows.assign(**vars(one)) for one in marks]).sort_index(kind="stable")
    draft = sheet.draft("scores", cells, notes, label)
    draft.whole_class = True
    return draft


def gradebook_draft(
    sheet: Sheet, marks: Sequence[ScoreColumn], tidy_name: Callable[[str], str], notes: Iterable[str] = ()
) -> Draft:
    """Leaves out columns of letters or words. Names lose the platform's trimmings unless that confuses two."""
    numeric = [one for one in marks if holds_scores(one.score) or not is_given(one.score).any()]
    names = Counter(tidy_name(one.heading) for one in numeric)
    named = []
    for one in numeric:
        name = tidy_name(one.heading)
        named.append(replace(one, assessment=name if names[name] == 1 else one.heading))
    kept = {one.heading for one in numeric}
    return scores_draft(
        sheet,
        named,
        [*notes, *left_out("not numbers", (one.heading for one in marks if one.heading not in kept))],
    )


def left_out(why: str, headings: Iterable[str]) -> list[str]:
    names = [shortened(heading, 40) for heading in headings if heading]
    return [f"Columns left out, as {why}: {listed(names)}."] if names else []


def is_given(cells: pd.Series) -> pd.Series:
    return ~cells.str.fullmatch(NOTHING)


def holds_scores(cells: pd.Series) -> bool:
    given = cells[is_given(cells)].str.normalize("NFKC")
    return len(given) > 0 and (given.str.fullmatch(_SCORE) | given.str.fullmatch(_STATUS)).mean() >= 0.6


def essay_answers(cells: pd.Series) -> pd.Series | str:
    """Answers are kept only where they are essays: the rest may be anything a form asked, and are not needed."""
    given = cells[is_given(cells)]
    is_essay = (
        len(given)
        and given.str.count(r"\S+").median() >= _ESSAY_WORDS
        and given.nunique() >= 0.8 * len(given)
    )
    return cells.where(is_given(cells), "") if is_essay else ""


def assessment_name(sheet: Sheet, options: ReadOptions) -> str:
    """A quiz export does not name its quiz, so the file's name does, unless the teacher has."""
    file, _, tab = sheet.name.partition(", sheet ")
    if options.assessment:
        return f"{options.assessment} {tab}".strip()
    return tab or _EXPORT_WORDS.sub("", PurePosixPath(file).name).replace("_", " ").strip(" -") or "Quiz"
