"""Which course and student a visitor is looking at. Links carry opaque keys, never names or ids."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn

import streamlit as st
from markupsafe import Markup

from studytrail.engine.location import demo_store_path, store_path
from studytrail.engine.text.wording import shortened
from studytrail.engine.viewing.course import CourseView

from ..server.starting import DEMO_FIRST_VARIABLE
from . import hiding, markup, visitor
from .stored import courses_in

DEMO = "demo"
RATING_TAB = "Rate logs"


def wanted_course() -> str | None:
    first = DEMO if os.environ.get(DEMO_FIRST_VARIABLE) else None
    return st.query_params.get("course") or st.session_state.get("course") or first


def open_courses() -> dict[str, CourseView]:
    """The teacher's courses by key, and their own demo once they have asked for it."""
    if wanted_course() == DEMO:
        st.session_state["has_demo"] = True
    teacher = visitor.teacher()
    stores = [store_path()]
    if st.session_state.get("has_demo"):
        stores.append(demo_store_path(store_path(), teacher))
    return {
        course.record.key: course
        for store in stores
        for course in courses_in(store)
        if teacher is None or teacher in course.teachers or course.record.simulated
    }


def choose_course(courses: dict[str, CourseView]) -> CourseView | None:
    """Draw the sidebar's choice. None if a link asks for a course that is not here."""
    if hiding.is_on():
        courses = {key: course.without_names for key, course in courses.items()}
    key = wanted_course() or next(reversed(courses))
    st.session_state["course_choice"] = key if key in courses else None
    st.sidebar.selectbox(
        "Course",
        courses,
        format_func=lambda option: courses[option].record.name,
        key="course_choice",
        on_change=lambda: switch_course(st.session_state["course_choice"]),
    )
    hiding.draw_switch()
    if key not in courses:
        return None
    remember("course", key)
    return courses[key]


def names_are_needed(course: CourseView | None) -> bool:
    """True, with a line that says so, where a part of a page cannot be shown without names."""
    is_hidden = course.hides_names if course else hiding.is_on()
    if is_hidden:
        markup.empty("This shows who is who. Turn off Hide names to use it.")
    return is_hidden


def switch_course(key: str | None) -> None:
    st.session_state["course"] = key
    st.session_state.pop("student", None)
    st.query_params.clear()


def remember(name: str, key: str) -> None:
    """Keep a choice in the address, and for the next page, to which Streamlit does not carry it."""
    st.session_state[name] = key
    if st.query_params.get(name) != key:
        st.query_params[name] = key


def current_course() -> CourseView:
    course: CourseView = st.session_state["open_course"]
    return course


def set_pages(pages: Mapping[str, st.Page]) -> None:
    st.session_state["pages"] = pages


def go(path: str, address: Mapping[str, str] | None = None) -> NoReturn:
    st.switch_page(st.session_state["pages"][path], query_params={**(address or {}), **hiding.in_address()})


def open_student(course: CourseView, key: str) -> NoReturn:
    address = {"course": course.record.key, "student": key}
    go("student", address)


def student_link(course: CourseView, student: str) -> Markup:
    key = course.students.key[student]
    label = course.students.label[student]
    hidden = "&hidden=1" if course.hides_names else ""
    pattern = Markup('<a href="student?course={0}&amp;student={1}{3}" data-student="{1}">{2}</a>')
    return pattern.format(course.record.key, key, shortened(label, 60), hidden)


def student_links(course: CourseView, students: Sequence[str], most: int) -> Markup:
    """Links to the first few, and how many more there are."""
    links = Markup(", ").join(student_link(course, student) for student in students[:most])
    return links + (f" and {len(students) - most} more" if len(students) > most else "")


def show_with_links(course: CourseView, html: Markup, key: str) -> None:
    """Like `markup.show`, for HTML that has `student_link`s."""
    component = st.components.v2.component(
        "student_links",
        html='<div class="trail-linked"></div>',
        js=markup.asset("links.js"),
        isolate_styles=False,
    )
    if clicked := component(data={"html": str(html)}, key=key, on_student_change=lambda: None).student:
        open_student(course, clicked)


def tabs(key: str, panels: Mapping[str, Callable[..., None]], *arguments: object) -> None:
    """Only the open tab is drawn."""
    for tab, panel in zip(st.tabs(list(panels), key=key, on_change="rerun"), panels.values(), strict=True):
        if tab.open:
            with tab:
                panel(*arguments)
