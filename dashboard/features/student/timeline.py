"""One student's searches, pages, code, marks and gaze on one time axis."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.gaze.tables import RECORDINGS
from studytrail.engine.analyses.marks.tables import MARKS
from studytrail.engine.analyses.resources.tables import LIBRARY
from studytrail.engine.model.lookup import lookup
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.plot import plot
from ..overview.activity_charts import timeline

_LANE_OF = {"query": "Searches", "click": "Pages", "view": "Pages", "snapshot": "Code"}
_MOST_POINTS = 400


def student_timeline(course: CourseView, student: str) -> None:
    st.subheader("Timeline")
    events = course.kept(("timeline", student), lambda: _events(course, student))
    if events.empty:
        markup.empty("Nothing of this student's has a date. An activity log would fill this.")
        return
    plot(
        timeline(events, course.record.timezone),
        "When this student searched, read, ran code and handed in work",
    )
    markup.quiet("Point at a mark to read it. Drag to zoom in, and double-click to zoom out.")


def resource_titles(course: CourseView) -> pd.Series:
    return course.kept("titles", lambda: course.table(LIBRARY).set_index("resource").title)


def _events(course: CourseView, student: str) -> pd.DataFrame:
    rows = course.activity(student)
    rows = rows[rows.action != "result"]
    page = (
        rows.title.fillna(lookup(rows.resource, resource_titles(course)))
        .fillna(rows.resource)
        .fillna(rows.url)
        .mask(lambda names: names.isna() & (rows.action == "click"), "a page was opened")
    )
    text = rows.text.where(rows.action == "query", page).fillna(rows.action)
    done = pd.DataFrame({"lane": rows.action.map(_LANE_OF), "time": rows.local, "text": text})
    if len(done) > _MOST_POINTS or rows.time_is_date.any():
        days = done.groupby(["lane", done.time.dt.normalize()]).text.agg(["first", "size"]).reset_index()
        more = (" and " + (days["size"] - 1).astype("str") + " more that day").where(days["size"] > 1, "")
        done = days.assign(text=days["first"].str.slice(0, 50) + more)
    marks = course.table(MARKS, student)
    handed_in = pd.DataFrame({"lane": "Marks", "time": course.local(marks), "text": marks.assessment})
    recordings = course.table(RECORDINGS)
    recordings = recordings[recordings.student == student]
    started = course.local(recordings, "started")
    recorded = pd.DataFrame({"lane": "Gaze", "time": started, "text": recordings.recording})
    return pd.concat([done, handed_in, recorded]).dropna(subset="time")
