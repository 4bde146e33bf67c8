"""What was opened, for how long, and how that goes with gain."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.marks.relation import relation
from studytrail.engine.analyses.marks.tables import GAINS
from studytrail.engine.analyses.resources.tables import LIBRARY, SITTINGS, USE
from studytrail.engine.text import spelling
from studytrail.engine.text.spelling import duration, number
from studytrail.engine.text.wording import listed, shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.markup import Figure
from ...ui.plot import plot
from ...ui.scope import Scope
from ..overview.activity_charts import stacked_weeks
from .concept_charts import FORMAT_COLOURS
from .gains import main_test

_FORMATS = {"text": "Pages", "video": "Videos", "image": "Images"}
_TOTALS = ["opens", "seconds", "estimated_seconds"]
_METHOD = """
Where a log gives no reading time, it is **estimated** as the time until the student's next action, within a sitting.
One opening counts for at most 30 minutes (a video 2 hours, an image 10 minutes), so a tab left open overnight is
not study. A **sitting** ends after 30 minutes with nothing done. A log with dates but no times gives no hours.
"""


def class_use(course: CourseView, scope: Scope) -> None:
    use = scope.of_assignment(course.table(USE))
    if use.empty:
        markup.empty("Upload an activity log that names resources or pages to see this.")
        return
    totals = use.groupby("format")[_TOTALS].sum()
    sittings = scope.of(course.table(SITTINGS))
    cards = [
        Figure(f"{_FORMATS[form]} opened", f"{row.opens:,.0f}", _time(row.seconds, row.estimated_seconds))
        for form, row in totals.iterrows()
    ]
    markup.figures(*cards, *_sittings_card(sittings))
    hours = "Estimated hours" if use.estimated_seconds.any() else "Hours"
    measure = (
        st.segmented_control(
            "Count", ["Times opened", hours], default=hours, required=True, label_visibility="collapsed"
        )
        if use.seconds.any()
        else "Times opened"
    )
    use = use.assign(value=use.seconds / 3600 if measure == hours else use.opens)
    by_week = use.pivot_table("value", "week", "format", "sum", fill_value=0)
    plot(stacked_weeks(by_week, FORMAT_COLOURS, measure), "Use of each format by week")
    by_student = use.pivot_table("value", "student", "format", "sum").reindex(scope.students).fillna(0)
    left, right = st.columns(2, gap="large")
    with left:
        _most_and_least_used(course)
    with right:
        _by_section(course, by_student, sittings, measure)
        videos = use[use.format == "video"].groupby("channel")[_TOTALS].sum().nlargest(6, "opens")
        if len(videos):
            st.subheader("Video by channel")
            rows = (
                (name, f"{row.opens:,.0f}", _time(row.seconds, row.estimated_seconds))
                for name, row in videos.iterrows()
            )
            st.html(markup.table(("Channel", "Opened", "Time"), rows))
        gain_links(course, {f"{_FORMATS[form]}: {measure.lower()}": by_student[form] for form in by_student})
    markup.method_note(_METHOD)


def gain_links(course: CourseView, measures: Mapping[str, pd.Series]) -> None:
    gain = main_test(course.table(GAINS)).set_index("student").gain
    if gain.empty:
        return
    st.subheader("How this goes with gain")
    links = {name: relation(values, gain) for name, values in measures.items()}
    rows = []
    for name, link in links.items():
        correlation = "–"
        if pd.notna(link.low):
            correlation = f"{link.correlation:+.2f} ({link.low:+.2f} to {link.high:+.2f})"
        rows.append((name, link.students, correlation, link.in_words()))
    st.html(markup.table(("Measure", "Students", "Correlation (95% interval)", ""), rows))
    markup.quiet("A link is not a cause: students who differ in this differ in other ways too.")


def student_use(course: CourseView, student: str) -> None:
    def totals() -> pd.DataFrame:
        use = course.table(USE).groupby(["student", "format"])[_TOTALS].sum()
        return use.unstack(fill_value=0).reindex(course.students.index, fill_value=0)

    if course.table(USE).empty:
        return
    st.subheader("What they opened")
    every = course.kept("use by student", totals)
    sittings = course.table(SITTINGS, student)
    own = every.loc[student]
    typical = course.kept("typical use", every.median)
    cards = []
    for form in own.opens.index:
        time_spent = _time(own.seconds[form], own.estimated_seconds[form])
        median = f"class median {typical.opens[form]:g}"
        beside = f"{time_spent} · {median}" if time_spent else median
        cards.append(Figure(_FORMATS[form], f"{own.opens[form]:,.0f}", beside))
    markup.figures(*cards, *_sittings_card(sittings))


def _sittings_card(sittings: pd.DataFrame) -> list[Figure]:
    if sittings.empty:
        return []
    return [Figure("Sittings", f"{len(sittings):,}", f"typically {duration(sittings.seconds.median())}")]


def _time(seconds: float, estimated: float) -> str:
    if not seconds:
        return ""
    if not estimated:
        return duration(seconds)
    caveat = "estimated" if estimated > 0.99 * seconds else "partly estimated"
    return f"{duration(seconds)}, {caveat}"


def _most_and_least_used(course: CourseView) -> None:
    library = course.table(LIBRARY)
    st.subheader("Most used in the course")
    rows = (
        (spelling.link(shortened(row.title, 60), row.url), row.format, f"{row.students:,}", f"{row.opens:,}")
        for row in library.head(10).itertuples()
        if row.students
    )
    st.html(markup.table(("Resource", "Format", "Students", "Opened"), rows))
    never = library.title[library.students == 0]
    if library.listed.any():
        markup.quiet(
            f"Never opened ({len(never):,}): {listed(never, 20)}."
            if len(never)
            else "Everything on your list has been opened."
        )


def _by_section(course: CourseView, by_student: pd.DataFrame, sittings: pd.DataFrame, measure: str) -> None:
    section = course.students.section.fillna("No section")
    hours = (sittings.groupby("student").seconds.sum() / 3600).reindex(by_student.index).fillna(0)
    table = by_student.rename(columns=_FORMATS)
    if len(sittings):
        table["Hours in sittings"] = hours
    means = table.groupby(section).mean()
    st.subheader(f"{measure} for each student")
    rows = []
    for name, row in means.iterrows():
        cells = [number(value, "{:,.1f}") for value in row]
        rows.append([name, *cells])
    st.html(markup.table(("Section", *means.columns), rows))
