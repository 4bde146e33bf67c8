"""Who is who: confirming matches, merging, splitting and marking staff."""

import streamlit as st

from studytrail.dashboard.ui import markup, navigation
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.people.identifiers import Identifiers
from studytrail.engine.people.register import Register, build_register
from studytrail.engine.people.suggestions import likely_matches
from studytrail.engine.store import students, uploads
from studytrail.engine.text.wording import listed

_MOST_OFFERED = 6


def people_settings(course: StoredCourse) -> None:
    if navigation.names_are_needed(course):
        return
    register = course.kept("register", lambda: build_register(course.read(students.evidence)))
    if not register.groups:
        markup.empty("This course has no people yet. Upload a roster, marks or an activity log.")
        return
    labels = course.kept(
        "people",
        lambda: {one: register.describe(one) for one in sorted(register.groups, key=register.describe)},
    )
    _offered_matches(course, register)
    staff, by_hand = st.columns(2, gap="large")
    with staff:
        _staff(course, register, labels)
    with by_hand:
        _merge(course, labels)
        _split(course, register, labels)


def _offered_matches(course: StoredCourse, register: Register) -> None:
    st.subheader("Are these one person?")
    matches = course.kept("matches", lambda: likely_matches(register))
    if matches.empty:
        markup.quiet("Nothing to confirm. Students with the same id or email are joined for you.")
    for at, (one, other, reason) in enumerate(matches.head(_MOST_OFFERED).itertuples(index=False)):
        *sides, same, apart = st.columns([3, 3, 1.3, 1.5], vertical_alignment="center")
        for side, student, more in zip(sides, (one, other), ("", f" · {reason}"), strict=True):
            with side:
                markup.show(
                    '{}<p class="trail-quiet">in {}{}</p>',
                    register.describe(student),
                    _files(course, register, student),
                    more,
                )
        same.button("Same person", f"same-{at}", on_click=course.correct.merge, args=[(one, other)])
        apart.button(
            "Different people", f"apart-{at}", on_click=course.correct.keep_apart, args=[(one, other)]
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


def _files(course: StoredCourse, register: Register, student: str) -> str:
    files = course.read(uploads.history).set_index("upload").file
    used = sorted(set().union(*(person.uploads for person in register.groups[student])))
    return listed(files[used], 2)


def _staff(course: StoredCourse, register: Register, labels: dict[str, str]) -> None:
    st.subheader("Staff")
    everyone = register.students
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


def _merge(course: StoredCourse, labels: dict[str, str]) -> None:
    st.subheader("Merge or split")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pair = st.multiselect(
            "Two who are one person", labels, format_func=labels.__getitem__, max_selections=2
        )
        st.button("Merge", disabled=len(pair) != 2, on_click=course.correct.merge, args=[tuple(pair)])


def _split(course: StoredCourse, register: Register, labels: dict[str, str]) -> None:
    joined = [student for student in labels if len(register.groups[student]) > 1]
    student = st.selectbox("One who is really two people", joined, None, labels.__getitem__)
    for at, person in enumerate(register.groups[student] if student else ()):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("{}", " · ".join(filter(None, Identifiers.of(person.who))))
            st.button("Split off", f"split-{at}", on_click=course.correct.split, args=[student, person.who])
