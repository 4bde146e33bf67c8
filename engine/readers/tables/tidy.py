"""From a draft's text to typed rows: each column is converted on purpose, and bad rows are set aside."""

import re

import numpy as np
import pandas as pd

from ...errors import BadFileError, UnusableFileError
from ...model.files import ParsedTable
from ...model.formats import FORMATS, HISTORY, KINDS_WITHOUT_STUDENTS, NOTHING, Field
from ...model.options import ReadOptions
from ...text.wording import counted
from ..values.columns import distinct, per_value, rewritten, spread
from ..values.numbers import parse_numbers
from ..values.times import parse_times
from . import rules
from .drafts import Draft, describe_rejected
from .persons import identify, people_of


def tidy(draft: Draft, options: ReadOptions) -> ParsedTable:
    who = None if draft.kind in KINDS_WITHOUT_STUDENTS else identify(draft, options)
    if prepare := rules.BEFORE_CONVERTING.get(draft.kind):
        prepare(draft)
    rows, used_zone = _converted(draft, options)
    if who is not None:
        rows["who"] = who
    usable = int(draft.kept.sum())
    if draft.kind == "history":
        # Before it is cut down, so that unreadable times are not taken for a history with nothing in it.
        _refuse_if_mostly_bad(draft, draft.rejected(), usable)
    if finish := rules.AFTER_CONVERTING.get(draft.kind):
        rows = finish(draft, rows, options)
    people = pd.DataFrame() if who is None else people_of(draft, who, rows)
    rejected = draft.rejected()
    from_history = draft.kind == "history"
    _refuse_if_mostly_bad(draft, rejected, usable if from_history else int(draft.kept.sum()))
    kept = rows if draft.kept.all() else rows[draft.kept[rows.index]]
    return ParsedTable(
        "activity" if from_history else draft.kind,
        kept,
        people,
        rejected,
        draft.notes,
        used_zone,
        from_history,
        draft.other_sites,
    )


def _converted(draft: Draft, options: ReadOptions) -> tuple[pd.DataFrame, bool]:
    if not draft.kept.any():
        _refuse_if_mostly_bad(draft, draft.rejected(), 0)
    fields = [field for field in FORMATS.get(draft.kind, HISTORY) if field.name in draft.cells]
    texts = {field.name: _text_of(draft, field) for field in fields}
    times = parse_times(
        {field.name: distinct(texts[field.name][draft.kept]) for field in fields if field.holds == "time"},
        options,
        draft.name,
    )
    rows = {}
    for field in fields:
        text = texts[field.name]
        if field.holds == "time":
            rows[field.name] = spread(text, times[field.name].time)
            rows[f"{field.name}_is_date"] = spread(text, times[field.name].date_only)
            # So that the time can follow the course's zone, unless the file has one of its own.
            if options.timezone is None and times[field.name].zoneless.any():
                rows[f"{field.name}_as_written"] = spread(text, times[field.name].as_written)
        else:
            rows[field.name] = _value_of(text, field, draft.separator)
        if field.required:
            draft.reject(text == "", field.name, "the cell is empty. Fill it in.")
        draft.reject(rows[field.name].isna() & (text != ""), field.name, _remedy(field))
    used_zone = any(parsed.zoneless.any() for parsed in times.values())
    return pd.DataFrame(rows | draft.extra, index=draft.cells.index, copy=False), used_zone


def _text_of(draft: Draft, field: Field) -> pd.Series:
    if field.holds == "verbatim":
        return draft.cells[field.name]
    if field.holds == "text":
        return draft.column(field.name)
    if field.holds == "label":
        return rewritten(
            draft.column(field.name), lambda values: values.groupby(values.str.casefold()).transform("first")
        )
    return rewritten(draft.column(field.name), _plain_value)


def _plain_value(values: pd.Series) -> pd.Series:
    """Full-width digits and no-break spaces as their plain twins, and "n/a" and its kin as nothing."""
    values = values if values.str.isascii().all() else values.str.normalize("NFKC").str.strip()
    return values.mask(values.str.fullmatch(NOTHING), "")


def _value_of(text: pd.Series, field: Field, separator: str) -> pd.Series:
    if field.holds in ("text", "label", "verbatim"):
        return text.mask(text == "")
    if field.holds == "choice":
        choice = rewritten(text, lambda values: values.map(lambda value: _choice(value, field)))
        return choice.mask(choice == "")
    whole = field.holds == "whole"
    number = per_value(text, lambda values: parse_numbers(values, separator=separator, whole=whole))
    return number.where(number.between(field.low, field.high) & (not whole or number == np.floor(number)))


def _choice(value: str, field: Field) -> str:
    spelling = value.casefold().replace("_", " ").rstrip(".")
    return next((name for name, pattern in field.choices.items() if re.fullmatch(pattern, spelling)), "")


def _remedy(field: Field) -> str:
    if field.holds == "time":
        return "not a date. Write it like 2026-03-24 or 2026-03-24 14:05."
    if field.holds == "choice":
        return f"not a known value. Write one of: {', '.join(field.choices)}."
    if field.holds == "whole":
        return f"write a whole number from {field.low:,.0f} to {field.high:,.0f}."
    return f"write a number{' of 0 or more' if field.low >= 0 else ''}, like 7 or 1234.5."


def _refuse_if_mostly_bad(draft: Draft, rejected: pd.DataFrame, good: int) -> None:
    """A few bad rows are slips. Many mean that a column is misunderstood, and the rest cannot be trusted."""
    bad = len(rejected)
    if bad > good or (bad > 10 and bad * 4 > good):
        raise BadFileError(
            f"{describe_rejected(rejected, 1)[0]} {bad:,} of {counted(bad + good, 'row')} cannot be read, "
            "so nothing was saved."
        )
    if not draft.kept.any():
        raise UnusableFileError(f"{draft.name} has nothing to import. {' '.join(draft.notes)}".strip())
