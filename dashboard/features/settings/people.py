"""Who is who: confirming matches, merging, splitting and marking staff."""

import streamlit as st

from studytrail.engine.text.wording import listed
from studytrail.engine.viewing.course import CourseView
from studytrail.engine.viewing.people import People

from ...ui import markup, navigation

_MOST_OFFERED = 6


def people_settings(course: CourseView) -> None:
    if navigation.names_are_needed(course):
        return
    people = course.people()
    if not people.labels:
        markup.empty("This course has no people yet. Upload a roster, marks or an activity log.")
        return
    _offered_matches(course, people)
    staff, by_hand = st.columns(2, gap="large")
    with staff:
        _staff(course, people)
    with by_hand:
        _merge(course, people.labels)
        _split(course, people)


def _offered_matches(course: CourseView, people: People) -> None:
    st.subheader("Are these one person?")
    matches = people.likely_matches
    if matches.empty:
        markup.quiet("Nothing to confirm. Students with the same id or email are joined for you.")
    for one, other, reason in matches.head(_MOST_OFFERED).itertuples(index=False):
        left, right, same, apart = st.columns([3, 3, 1.3, 1.5], vertical_alignment="center")
        with left:
            _candidate(people, one)
        with right:
            _candidate(people, other, f" · {reason}")
        same.button("Same person", f"same-{one}-{other}", on_click=course.correct.merge, args=[(one, other)])
        apart.button(
            "Different people",
            f"apart-{one}-{other}",
            on_click=course.correct.keep_apart,
            args=[(one, other)],
        )
    if len(matches) > _MOST_OFFERED:
        markup.quiet(f"And {len(matches) - _MOST_OFFERED:,} more, which appear as you settle these.")
    times_offered = matches[["student", "other"]].stack().value_counts()
    clear = [
        (one, other)
        for one, other in zip(matches.student, matches.other, strict=True)
        if times_offered[one] == times_offered[other] == 1
    ]
    if len(clear) > 1:
        st.button(
            f"Merge all {len(clear)} pairs that have no other candidate",
            on_click=course.correct.merge,
            args=clear,
        )


def _candidate(people: People, student: str, remark: str = "") -> None:
    files = listed(people.files_of(student), 2)
    markup.show('{}<p class="trail-quiet">in {}{}</p>', people.labels[student], files, remark)


def _staff(course: CourseView, people: People) -> None:
    st.subheader("Staff")
    everyone = people.everyone
    labels = people.labels
    markup.quiet("Staff are left out of every figure.")
    for student in everyone.student[everyone.staff | everyone.looks_like_staff]:
        is_staff = everyone.staff[everyone.student == student].item()
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("{}{}", labels[student], "" if is_staff else " marks work or edits the course.")
            if not is_staff:
                st.button("Is staff", f"staff-{student}", on_click=course.correct.mark_staff, args=[student])
            st.button(
                "Is a student",
                f"student-{student}",
                on_click=course.correct.mark_staff,
                args=[student, False],
            )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Mark someone as staff", everyone.student[~everyone.staff], None, labels.__getitem__
        )
        st.button("Mark as staff", disabled=not chosen, on_click=course.correct.mark_staff, args=[chosen])


def _merge(course: CourseView, labels: dict[str, str]) -> None:
    st.subheader("Merge or split")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pair = st.multiselect(
            "Two who are one person", labels, format_func=labels.__getitem__, max_selections=2
        )
        st.button("Merge", disabled=len(pair) != 2, on_click=course.correct.merge, args=[tuple(pair)])


def _split(course: CourseView, people: People) -> None:
    joined = [student for student in people.labels if len(people.descriptions_of(student)) > 1]
    student = st.selectbox("One who is really two people", joined, None, people.labels.__getitem__)
    if student is None:
        return
    for who, description in people.descriptions_of(student).items():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("{}", description)
            st.button("Split off", f"split-{who}", on_click=course.correct.split, args=[student, who])
