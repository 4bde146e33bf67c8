"""Planning levels, and what each rests on."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.planning.rubric import (
    FEWEST_CHANCES,
    FEWEST_SEARCHES,
    LEVELS,
    PARTS,
    part_to_coach,
)
from studytrail.engine.analyses.planning.tables import PLANNING
from studytrail.engine.analyses.tasks.tables import SEARCHES
from studytrail.engine.text import spelling
from studytrail.engine.text.wording import counted, shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.plot import plot
from ...ui.scope import Scope, assignments_of
from .charts import level_counts, level_course
from .trust import how_checked

NO_SEARCHES = "Upload a log of web searches to see this."
BASES = {"rubric": "rubric estimate", "model": "learnt from your ratings", "teacher": "your rating"}
_METHOD = f"""
The **rubric estimate** is the mean of up to four shares, each counted from the student's searches, so more
searching earns nothing. A share with fewer than {FEWEST_CHANCES} chances is left out, so a course with no code is
not marked down. With fewer than {FEWEST_SEARCHES} searches there is no level.

If you rate some logs, a model (a Tree-LSTM over each log's density-peak tree) learns from them. It replaces the
rubric only if it agrees with you better on students it has not seen. Your own rating always stands. The likely
range holds four in five of your ratings; before you have rated, it shows only how few the searches are.
"""


def levels_in(course: CourseView, scope: Scope) -> pd.DataFrame:
    planning = course.table(PLANNING)
    return scope.of(planning[planning.overall]) if scope.assignment is None else scope.of_assignment(planning)


def basis_of(level: pd.Series) -> str:
    return "partly your ratings" if level.partly_rated else BASES.get(level.basis, "too few searches")


def class_planning(course: CourseView, levels: pd.DataFrame) -> None:
    st.header("Planning")
    if levels.level.isna().all():
        markup.empty(
            f"Nobody here has the {FEWEST_SEARCHES} searches that a level needs."
            if len(levels)
            else NO_SEARCHES
        )
        return
    bases = pd.Series(map(basis_of, levels[["basis", "partly_rated"]].itertuples())).value_counts()
    rests_on = "; ".join(f"{basis} for {count}" for basis, count in bases.items())
    markup.quiet(f"{rests_on.capitalize()}. {how_checked(course)}")
    plot(level_counts(levels.level), "How many students are at each planning level")
    markup.method_note(_METHOD)


def student_planning(course: CourseView, student: str) -> None:
    planning = course.table(PLANNING)
    everyone = planning[planning.overall]
    own = planning[planning.student == student]
    if own.empty:
        markup.empty("This student has no searches." if len(planning) else NO_SEARCHES)
        return
    overall = own[own.overall].iloc[0]
    if pd.isna(overall.level):
        markup.empty(
            f"No level: it needs {FEWEST_SEARCHES} searches, and this student has {overall.searches}."
        )
        return
    name, description = LEVELS[int(overall.level)]
    likely = f" (likely {overall.low:.0f} to {overall.high:.0f})" if overall.low < overall.high else ""
    st.subheader(f"Level {overall.level:.0f} of 5{likely}: {name.lower()}")
    checked = "" if overall.basis == "teacher" else how_checked(course)
    markup.quiet(
        f"{description} Rests on: {basis_of(overall)}, from "
        f"{counted(overall.searches, 'search', 'searches')}. {checked}"
    )
    if part := part_to_coach(overall):
        markup.notice(f"One thing to coach. {PARTS[part].coaching}")
    parts, chart = st.columns([3, 2], gap="large")
    with parts:
        st.html(_parts(overall, everyone, course.table(SEARCHES, student)))
    with chart:
        logs = own[~own.overall & own.level.notna()].set_index("assignment")
        if len(logs) > 1:
            logs = logs.loc[[name for name in [*assignments_of(course), ""] if name in logs.index]]
            typical = planning[~planning.overall].groupby("assignment")["level"].median()
            plot(
                level_course(logs, typical[logs.index]),
                "This student's level in each assignment, beside the class",
            )
        else:
            plot(level_counts(everyone.level, overall.level), "This student's level among the class's")
    markup.method_note(_METHOD)


def _parts(own: pd.Series, everyone: pd.DataFrame, searches: pd.DataFrame) -> Markup:
    rows = []
    for name, part in PARTS.items():
        met = own[f"{name}_met"]
        chances = own[f"{name}_chances"]
        enough = everyone[f"{name}_chances"] >= FEWEST_CHANCES
        class_shares = everyone[f"{name}_met"] / everyone[f"{name}_chances"]
        typical = spelling.number(class_shares[enough].median(), "{:.0%}")
        notes = ["Too little in the log to tell"]
        share = Markup("–")
        if chances >= FEWEST_CHANCES:
            notes = [f"{met} of {chances} {part.counts}", *_examples(name, searches)]
            share = Markup('{0:.0%}<span class="trail-meter"><i style="width:{0:.0%}"></i></span>').format(
                met / chances
            )
        question = Markup("{}{}").format(part.question, markup.each("<small>{}</small>", zip(notes)))
        rows.append((question, share, typical))
    return markup.table(("Question", "This student", "Class median"), rows)


def _examples(part: str, searches: pd.DataFrame) -> list[str]:
    """The latest search that went well, and the latest that did not."""
    verdicts = searches[part].tolist()
    examples = []
    for verdict, word in ((1, "Yes"), (0, "No")):
        places = [at for at, given in enumerate(verdicts) if given == verdict]
        if places:
            quoted = [f"“{shortened(text, 50)}”" for text in _example_texts(part, searches, places[-1])]
            examples.append(f"{word}: {' → '.join(quoted)}")
    return examples


def _example_texts(part: str, searches: pd.DataFrame, at: int) -> list[str]:
    """What shows the verdict on one search: its task, its words, or the step to it from an earlier search."""
    texts = searches["query"].tolist()
    if part == "progress":
        return [searches.task_title[at]]
    if part == "directness":
        return [texts[at - 1], texts[at]]
    if part == "building":
        tasks = searches.task.tolist()
        previous_in_task = max(before for before in range(at) if tasks[before] == tasks[at])
        return [texts[previous_in_task], texts[at]]
    return [texts[at]]
