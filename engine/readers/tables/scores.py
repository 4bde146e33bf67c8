"""The rules for scores: missing, excused, not yet graded and zero are four different things."""

import numpy as np
import pandas as pd

from ...errors import UnansweredError
from ...model.formats import STATUSES
from ...model.options import ReadOptions
from ...people.identifiers import Identifiers
from ...text.phases import phases_by_name
from ...text.wording import counted, listed
from ..values.columns import chosen, constant, first_given, per_value, rewritten
from .drafts import Draft

_STATUS_WORD = "(?i)" + "|".join(STATUSES.values())
_OUT_OF = r"^(?P<score>[-\d.,]+)\s*(?:/|out of)\s*(?P<maximum>[\d.,]+)$"


def prepare(draft: Draft) -> None:
    """Take apart scores written as "EX", "7 / 10" or "85%"."""
    score = draft.column("score")
    is_word = per_value(score, lambda values: values.str.fullmatch(_STATUS_WORD))
    draft.cells["status"] = chosen(is_word, score, draft.column("status"))
    draft.cells["percent"] = rewritten(score, lambda values: values.str.extract("(%)$")[0])
    out_of = rewritten(score, lambda values: values.str.extract(_OUT_OF)["maximum"])
    draft.cells["max_score"] = first_given(out_of, draft.column("max_score"))
    number = rewritten(
        score, lambda values: values.str.replace(_OUT_OF, r"\1", regex=True).str.removesuffix("%")
    )
    draft.cells["score"] = chosen(is_word, constant("", score.index), number)


def finish(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    """Settle each row's status and maximum. No status at all means that the file is silent."""
    is_percent = draft.cells.percent != ""
    maximum = rows.max_score.where(rows.max_score > 0)
    score = rows.score.mask(is_percent & maximum.notna(), rows.score * maximum / 100)
    maximum = maximum.mask(is_percent & maximum.isna(), 100.0)
    is_item = rows["item"].notna() if "item" in rows else pd.Series(False, rows.index)
    known = maximum.mask(is_item).groupby(rows.assessment, observed=True).transform("max")
    maximum = maximum.mask(~is_item & maximum.isna(), known.fillna(options.max_score or np.nan))

    status = rows.status.astype("str")
    handed_in = (rows.time.notna() if "time" in rows else False) | (status == "graded")
    status = status.where(status.isin(["missing", "excused", "ungraded"]))
    status = status.mask(status.isna() & score.notna(), "graded").mask(
        status.isna() & score.isna() & handed_in, "ungraded"
    )
    rows = rows.assign(
        score=score.where(status == "graded"), max_score=maximum, status=status, position=np.arange(len(rows))
    )
    totals = rows[draft.kept & ~is_item & (status == "graded")]
    _ask_for_maximum(draft, totals)
    _note_oddities(draft, totals)
    return rows


def _ask_for_maximum(draft: Draft, totals: pd.DataFrame) -> None:
    paired = set(phases_by_name(totals.assessment.unique(), lone_tests=True))
    if "phase" in totals:
        paired |= set(totals.assessment[totals.phase.notna()])
    lacking = sorted(paired & set(totals.assessment[totals.max_score.isna()]))
    if lacking:
        raise UnansweredError(
            f"{draft.name} does not say what {listed(lacking)} is out of, and a gain needs that. "
            "What is the maximum score?",
            "max_score",
            "--max-score N",
        )


def _note_oddities(draft: Draft, totals: pd.DataFrame) -> None:
    key = [name for name in ("who", "assessment", "attempt", "time") if name in totals]
    # Attempts with a clock time can share a minute, and are no slip.
    undated = totals[totals.time.isna() | totals.time_is_date] if "time" in totals else totals
    twice = undated[undated.duplicated(key, keep=False)].astype({"who": "str"})
    if len(twice):
        cases = [
            f"{Identifiers.of(who).label} in {assessment} ({' and '.join(f'{score:g}' for score in scores)})"
            for (who, assessment), scores in twice.groupby(["who", "assessment"], observed=True).score
        ]
        draft.notes.append(f"Listed more than once, and taken as attempts: {listed(cases)}.")
    if above := int((totals.score > totals.max_score).sum()):
        draft.notes.append(f"{counted(above, 'score')} above the maximum: kept, and counted as full marks.")
