"""What the upload page asks about a file. Each gives the options so far with the teacher's answer added."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from studytrail.engine.errors import StudytrailError
from studytrail.engine.importing import TABLE_KINDS, Identifiers, NothingKeptError, checked_map, likely_header
from studytrail.engine.model.files import ParsedFile
from studytrail.engine.model.options import ATTEMPT_RULES, ReadOptions
from studytrail.engine.model.timezones import zone_names
from studytrail.engine.text.wording import day_in_words

from ...ui import markup
from .history_sites import tick_sites

_DATE_ORDERS = {"dmy": "The day comes first", "mdy": "The month comes first"}
_PHASES = {"pre": "Before", "post": "After"}
_COLUMN_WORDS = {
    "student": "Student id",
    "time_ms": "Time (ms)",
    "max_score": "Out of",
    "item": "Question",
    "left": "Left on",
}


def answer(option: str, place: str, whos: list[str]) -> Any:
    """The widget for one question that a reader has asked. None until it is answered."""
    key = f"{option}-{place}"
    widgets: dict[str, Callable[[], Any]] = {
        "student": lambda: _whose(key, whos),
        "date_order": lambda: st.radio(
            "Dates", _DATE_ORDERS, None, _DATE_ORDERS.__getitem__, key=key, horizontal=True
        ),
        "phase": lambda: st.radio("Written", _PHASES, None, _PHASES.__getitem__, key=key, horizontal=True),
        "max_score": lambda: st.number_input("Maximum score", 0.01, value=None, step=1.0, key=key, width=200),
        "timezone": lambda: st.selectbox(
            "This file's time zone", zone_names().values(), None, key=key, width=360
        ),
    }
    return widgets[option]()


def _whose(key: str, whos: list[str]) -> str | None:
    ids = {}
    for person in map(Identifiers.of, whos):
        student = person.student or person.email or person.platform_id or person.label
        if not student:
            continue
        has_a_name = person.name and person.name != student
        label = f"{person.name} ({student})" if has_a_name else student
        ids[label] = student
    chosen = st.selectbox(
        "Student",
        sorted(ids),
        None,
        key=key,
        accept_new_options=True,
        placeholder="Choose, or type an id or a name",
        width=360,
    )
    return ids.get(chosen, chosen) if chosen else None


def with_column_map(top: pd.DataFrame, place: str, options: ReadOptions) -> ReadOptions | None:
    """None until the teacher has said enough."""
    header = likely_header(top)
    headings = header[(header != "") & ~header.duplicated()]
    is_data = (top.index > header.name) & (top != "").any(axis=1)
    first_rows = top.loc[is_data, headings.index].head(5)
    st.dataframe(first_rows.set_axis(headings, axis=1), hide_index=True, alt="The file's first rows")
    holds = st.selectbox(
        "This table holds",
        TABLE_KINDS,
        None,
        lambda name: TABLE_KINDS[name].label,
        key=f"holds-{place}",
        width=260,
    )
    if holds is None:
        return None
    kind = TABLE_KINDS[holds]
    chosen = {}
    with st.container(horizontal=True):
        for name in (*kind.required, *kind.optional):
            label = _COLUMN_WORDS.get(name, name.capitalize())
            if name in kind.required:
                label += " (needed)"
            if heading := st.selectbox(
                label, headings, None, key=f"{name}-{holds}-{place}", placeholder="None", width=165
            ):
                chosen[name] = heading
    try:
        return replace(options, column_map=checked_map(holds, chosen))
    except StudytrailError as error:
        markup.quiet(str(error))
        return None


def with_history_bounds(
    history: ParsedFile | NothingKeptError, place: str, options: ReadOptions
) -> ReadOptions | None:
    """None until the teacher has confirmed the dates. They can be changed even where they leave nothing."""
    usual = history.options
    if isinstance(history, NothingKeptError):
        first, last = history.span
    else:
        # A day wider than the UTC dates, so that no zone cuts off the ends.
        times = history.tables[0].rows.time
        first = times.min().date() - dt.timedelta(1)
        last = times.max().date() + dt.timedelta(1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        since = st.date_input("Keep from", usual.since or first, key=f"since-{place}", width=150)
        until = st.date_input("To", usual.until or last, key=f"until-{place}", width=150)
        sites = st.text_input(
            "Also keep the course's own sites",
            " ".join(usual.sites or ()),
            key=f"sites-{place}",
            placeholder="moodle.example.edu",
            width=300,
        )
        confirmed = st.checkbox("These dates are right", key=f"confirmed-{place}")
    if since > until:
        markup.notice("The first day to keep is after the last. Change one of them.", "attention")
        return None
    if confirmed:
        return replace(options, since=since, until=until, sites=tuple(sites.replace(",", " ").split()))
    advice = "A history is private. Narrow the dates to the course's, and confirm them."
    if isinstance(history, NothingKeptError):
        advice = (
            f"This history runs from {day_in_words(first)} to {day_in_words(last)}, and the dates and sites "
            "last chosen leave nothing of it. Change them, and confirm the dates."
        )
    markup.notice(advice, "attention")
    return None


def with_ticked_sites(file: ParsedFile, place: str, options: ReadOptions) -> ReadOptions:
    """Sites that were ticked for the course's last history start ticked, and stay so if this one lacks them."""
    pages = file.other_sites
    earlier = set(file.options.keep_sites or ())
    ticked = []
    if len(pages):
        markup.quiet(
            "Pages were also opened on these sites. Tick those whose addresses and titles may be stored. "
            "Of the others, only the time is."
        )
        ticked = tick_sites(pages, earlier, f"keep-{place}")
    return replace(options, keep_sites=(*earlier.difference(pages.index), *ticked))


def with_own_zone(file: ParsedFile, place: str, options: ReadOptions) -> ReadOptions:
    """Offered for a file whose times name no zone, in case it comes from elsewhere."""
    if options.timezone or not any(table.used_zone for table in file.tables):
        return options
    zone = st.selectbox(
        "A time zone for this file alone",
        zone_names().values(),
        None,
        key=f"own-zone-{place}",
        placeholder="The course's",
        width=260,
    )
    return replace(options, timezone=zone)


def with_marking(file: ParsedFile, place: str, options: ReadOptions) -> ReadOptions:
    """Offered, never asked: an assessment's name, an attempt rule, or that a document is an essay."""
    scores = next((table.rows for table in file.tables if table.kind == "scores"), None)
    if "is_document" in file.tables[0].rows and file.tables[0].rows.format.iloc[0] == "text":
        phase = st.selectbox(
            "Or is it a student's essay?",
            _PHASES,
            None,
            _PHASES.__getitem__,
            key=f"essay-{place}",
            placeholder="No",
            width=240,
        )
        return replace(options, phase=phase)
    if scores is None:
        return options
    totals = scores[scores["item"].isna()] if "item" in scores else scores
    with st.container(horizontal=True):
        if file.named_by_file:
            name = st.text_input(
                "Call this assessment",
                key=f"name-{place}",
                placeholder=str(scores.assessment.iloc[0]),
                width=360,
            )
            options = replace(options, assessment=name)
        if totals.duplicated(["who", "assessment"]).any():
            rule = st.selectbox(
                "The attempt that counts",
                ATTEMPT_RULES,
                None,
                key=f"rule-{place}",
                placeholder="best; in a pre-test, first",
                width=240,
            )
            options = replace(options, attempt=rule)
    return options
