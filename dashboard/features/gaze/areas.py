"""Areas of interest, words read, and quiz questions."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.gaze.areas import ENGAGED_MS, ENGAGED_WITH_WORD_MS
from studytrail.engine.analyses.gaze.tables import GAZE_DWELL, GAZE_QUESTIONS
from studytrail.engine.text.spelling import number
from studytrail.engine.viewing.course import CourseView

from ...ui import markup

_MOST_AREAS = 30
_QUESTION_HEADINGS = (
    "Question",
    "Recordings",
    "Right",
    "Time if right",
    "Time if wrong",
    "Wavered",
    "Saw the right option",
    "Missed it",
)
METHOD = f"""
A **fixation** is a rest of the eyes of at least 40 ms, a **saccade** the jump between two, and a **blink** a short
loss of the eyes. A small network, fitted on an expert's coding, tells them apart. **Precision** is how much the gaze
jitters at rest, and **accuracy** how far off it was in the tracker's validation. With no validation we assume half a
degree, or three for a webcam. Areas closer together than that are withheld. The pupil answers to light as
well as effort.

An area is **engaged** after {ENGAGED_MS} ms of looking, and a word **read** after {ENGAGED_WITH_WORD_MS} ms.
On a question,
**response time** is how long it was on screen; **wavering** is going back to the option before last, twice or more; and
**missed it** (inattentional blindness) is a wrong answer with no look at the right option. These are rules,
not findings.
"""


def area_table(
    course: CourseView, stimulus: str, students: pd.Index, whose: tuple[str, str] | None = None
) -> None:
    """For the class, or for one student's recording beside the class."""
    dwell = course.table(GAZE_DWELL)
    dwell = dwell[(dwell.stimulus == stimulus) & dwell.student.isin(students)]
    if dwell.empty:
        return
    own = dwell
    if whose:
        student, recording = whose
        own = dwell[(dwell.student == student) & (dwell.recording == recording)]
    st.subheader("Areas of interest")
    withheld = own.withheld[own.withheld != ""]
    if len(withheld):
        markup.quiet(f"{len(withheld):,} of {len(own):,} measures are withheld: {withheld.iloc[0]}.")
    own = own[own.withheld == ""]
    words = own[own.word.notna()]
    areas = own[own.word.isna()]
    if len(words):
        share = dwell.engaged[dwell.word.notna()].mean()
        in_order = " ".join(words[words.engaged == 1].sort_values("first_ms").word.head(400))
        markup.quiet(
            f"Read {words.engaged.mean():.0%} of the words (class {share:.0%}), in this order: {in_order}"
            if whose
            else f"The class read {share:.0%} of the words."
        )
    if areas.empty:
        return
    typical = dwell.groupby("aoi", sort=False).agg(
        dwell_ms=("dwell_ms", "median"),
        first_ms=("first_ms", "median"),
        returns=("returns", "median"),
        engaged=("engaged", "mean"),
    )
    if whose:
        shown = areas.drop_duplicates("aoi").set_index("aoi").head(_MOST_AREAS)
        headings = ["Area", "Dwell", "First look", "Returns", "", "Class"]
        rows = [_own_area_row(name, area, typical) for name, area in shown.iterrows()]
    else:
        shown = typical.loc[areas.aoi.unique()].head(_MOST_AREAS)
        headings = ["Area", "Median dwell", "First look", "Returns", "Engaged"]
        rows = [_class_area_row(name, area) for name, area in shown.iterrows()]
    st.html(markup.table(headings, rows))


def _own_area_row(name: str, area: pd.Series, typical: pd.DataFrame) -> list[str]:
    verdict = "engaged" if area.engaged else "ignored"
    in_class = f"{typical.dwell_ms[name] / 1000:.1f} s; {typical.engaged[name]:.0%} engaged"
    return [name, *_area_measures(area), verdict, in_class]


def _class_area_row(name: str, area: pd.Series) -> list[str]:
    return [name, *_area_measures(area), f"{area.engaged:.0%}"]


def _area_measures(area: pd.Series) -> list[str]:
    return [
        number(area.dwell_ms / 1000, "{:.1f} s"),
        number(area.first_ms / 1000, "{:.1f} s"),
        number(area.returns, "{:g}"),
    ]


def student_question(course: CourseView, student: str, recording: str, stimulus: str) -> None:
    every = course.table(GAZE_QUESTIONS)
    every = every[every.stimulus == stimulus]
    for own in every[(every.student == student) & (every.recording == recording)].itertuples():
        facts = (
            ("Answered right.", "Answered wrong.", own.is_right),
            ("Wavered between options.", "Did not waver.", own.wavering),
            ("Looked at the right option.", "Never looked at the right option.", own.saw_right),
        )
        sentences = [f"Took {own.seconds:.0f} s (class median {every.seconds.median():.0f} s)."]
        sentences += [yes if value else no for yes, no, value in facts if pd.notna(value)]
        sentences.append(own.withheld)
        markup.notice(" ".join(sentences))


def class_questions(questions: pd.DataFrame) -> None:
    if questions.empty:
        return
    st.subheader("Quiz questions")
    rows = (_question_row(stimulus, answers) for stimulus, answers in questions.groupby("stimulus"))
    st.html(markup.table(_QUESTION_HEADINGS, rows))
    withheld = questions.withheld[questions.withheld != ""]
    if len(withheld):
        markup.quiet(f"{len(withheld)} of the recordings give only a time. {withheld.iloc[0]}")


def _question_row(stimulus: str, answers: pd.DataFrame) -> tuple[object, ...]:
    return (
        stimulus,
        len(answers),
        number(answers.is_right.mean(), "{:.0%}"),
        number(answers.seconds[answers.is_right == 1].median(), "{:.1f} s"),
        number(answers.seconds[answers.is_right == 0].median(), "{:.1f} s"),
        number(answers.wavering.mean(), "{:.0%}"),
        number(answers.saw_right.mean(), "{:.0%}"),
        number(answers.blind.mean(), "{:.0%}"),
    )
