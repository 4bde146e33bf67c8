"""What a student could read next."""

import streamlit as st

from studytrail.dashboard import markup
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.wording import shortened

_METHOD = """
Resources that this student has not opened are ranked by how many classmates have lately opened them for the
first time, and by what classmates with similar reading have used (a clustered Pearson filter). A page from the
open web is offered only once three students have used it. This predicts what a student will open, not what
they will learn from it.
"""


def read_next(course: StoredCourse, student: str) -> None:
    st.subheader("What to read next")
    every = course.table("recommendations")
    own = every[every.student == student]
    if course.students.has_left[student]:
        markup.empty("This student has left the course.")
    elif own.empty:
        markup.empty("Nothing to suggest yet. Upload a resource list, or a log of what the class has opened.")
    else:
        items = ((markup.link(shortened(item.title, 80), item.url), item.reason) for item in own.itertuples())
        markup.show('<ol class="trail-reading">{}</ol>', markup.each("<li>{}<small>{}</small></li>", items))
        markup.method_note(_METHOD)
