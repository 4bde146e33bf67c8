"""The class at a glance."""

import streamlit as st

from studytrail.engine.analyses.help.engagement import RECENT_DAYS, comes_regularly
from studytrail.engine.analyses.help.tables import SUPPORT
from studytrail.engine.analyses.marks.tables import GAINS
from studytrail.engine.text.spelling import number
from studytrail.engine.text.wording import counted, day_in_words

from ...ui import markup, navigation
from ...ui.markup import Figure
from ...ui.scope import choose_scope
from ..add_data import history_sites
from ..learning import gains
from ..planning import level_panels
from . import activity, help_list, roster


def draw() -> None:
    course = navigation.current_course()
    heading, filters = st.columns([6, 5], vertical_alignment="bottom")
    with filters:
        scope = choose_scope(course)
    support = scope.of(course.table(SUPPORT))
    every_gain = scope.of(course.table(GAINS))
    main_gains = gains.main_test(every_gain)
    levels = level_panels.levels_in(course, scope)

    about = [counted(len(support), "student")]
    if left := len(scope.students) - len(support):
        about.append(f"{left:,} more left the course")
    if course.analysis and course.analysis.reference_day:
        about.append(f"as it stood on {day_in_words(course.analysis.reference_day)}")
    with heading:
        markup.title(course.record.name, " · ".join(about))
    if course.analysis and course.analysis.as_of:
        markup.notice(f"This analysis uses only what is dated before {day_in_words(course.analysis.as_of)}.")
    if scope.note:
        markup.notice(scope.note)
    history_sites.unchosen_notice(course)

    of_all = f"of {counted(len(support), 'student')}"
    gain = gains.gain_of(main_gains)
    headlines = []
    if help_list.can_judge(support):
        headlines.append(Figure("Need help", number(support.flagged.sum()), of_all))
    if comes_regularly(support.active_days):
        active = (support.recent_days > 0).sum()
        headlines.append(Figure(f"Active in the last {RECENT_DAYS} days", number(active), of_all))
    if support.average.notna().any():
        headlines.append(Figure("Median marks", f"{support.average.median():.0%}", "pre-tests left out"))
    if gain.students:
        headlines.append(Figure("Class gain", number(gain.gain_of_means, "{:.0%}"), "of the room to improve"))
    if levels.level.notna().any():
        headlines.append(Figure("Median planning level", f"{levels.level.median():g}", "from 1 to 5"))
    if headlines:
        markup.figures(*headlines)

    help_list.help_list(course, support)
    activity.class_activity(course, scope)
    gains_column, planning_column = st.columns(2, gap="large")
    with gains_column:
        gains.class_gains(course, every_gain)
    with planning_column:
        level_panels.class_planning(course, levels)
    if len(support):
        roster.all_students(course, support, levels, main_gains)
