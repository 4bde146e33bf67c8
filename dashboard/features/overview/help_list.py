"""Who needs help, why, and what to give them."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.help.engagement import comes_regularly
from studytrail.engine.analyses.recommending.tables import RECOMMENDATIONS
from studytrail.engine.text import spelling
from studytrail.engine.text.spelling import sentence
from studytrail.engine.text.wording import shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ..outreach.contact import change_since, latest_contacts

_PER_PAGE = 8
_METHOD = """
Students are **ranked** against the class by recent activity, marks, missed work and how late they hand work in.
A rank always has a bottom, so a student is **listed** only for a reason that stands by itself:

- no activity at all, or none for 14 days while most of the class was active;
- a third of the work due was missed, or at least two pieces and a fifth;
- marks average under 25%, or under 50% and 15 points below the class median.

Excused work, work not yet due and pre-test scores never count against anyone. Nor does the planning level.
"""


def help_list(course: CourseView, support: pd.DataFrame) -> None:
    st.header("Who needs help")
    flagged = support[support.flagged]
    if not can_judge(support):
        markup.empty("Upload marks, or an activity log that covers several days, to see who needs help.")
        return
    if flagged.empty:
        markup.notice("Nobody here is inactive, missing work or low in marks.", "done")
    else:
        place = st.container()
        shown = markup.paged(flagged, _PER_PAGE)
        with place:
            navigation.show_with_links(course, _table(course, shown), "help_list")
    eased = support.student[~support.flagged & support.student.isin(latest_contacts(course).index)]
    if len(eased):
        with st.expander(f"Contacted, and not on the list now ({len(eased)})", type="compact"):
            rows = (
                (navigation.student_link(course, student), change_since(course, student))
                for student in eased.head(50)
            )
            navigation.show_with_links(course, markup.table(("Student", "What changed"), rows), "eased_list")
    markup.method_note(_METHOD)


def can_judge(support: pd.DataFrame) -> bool:
    return bool(
        support.flagged.any()
        or support.due.any()
        or support.average.notna().any()
        or comes_regularly(support.active_days)
    )


def _table(course: CourseView, shown: pd.DataFrame) -> Markup:
    every = course.table(RECOMMENDATIONS)
    best = course.kept("first recommendations", lambda: every[every["rank"] == 1].set_index("student"))
    rows = []
    for student, reasons, is_new in zip(shown.student, shown.reasons, shown.is_new, strict=True):
        section = course.students.section[student]
        who = Markup("{}<small>{}</small>").format(
            navigation.student_link(course, student), "" if pd.isna(section) else section
        )
        give = Markup("<small>Nothing to suggest yet</small>")
        if student in best.index:
            item = best.loc[student]
            give = Markup("{}<small>{}</small>").format(
                spelling.link(shortened(item.title, 60), item.url), item.reason
            )
        new = Markup('<span class="trail-new">New this week</span> ') if is_new else ""
        why = Markup("{}{}<small>{}</small>").format(new, sentence(reasons), change_since(course, student))
        rows.append((who, why, give))
    return markup.table(("Student", "Why", "What to give them"), rows)
