"""The frame round every page: the menu, the choice of course, and keeping its results up to date."""

import streamlit as st

from studytrail.engine.location import store_path
from studytrail.engine.viewing.course import CourseView

from . import menu
from .server import jobs
from .ui import clicks, confirmations, markup, navigation, visitor


def draw() -> None:
    st.set_page_config("Studytrail", "🧭", layout="wide", initial_sidebar_state=230)
    st.html(f"<style>{markup.asset('style.css')}</style>")
    st.logo(markup.asset("logo.svg"), size="large")

    visitor.require_sign_in()
    courses = navigation.open_courses()
    visitor.watch_access({key for key, one in courses.items() if not one.record.simulated})
    entry, page = _draw_menu(has_courses=bool(courses))
    if navigation.wanted_course() == navigation.DEMO and navigation.DEMO not in courses:
        markup.title("Simulating a course", "Forty made-up students are doing five assignments.")
        jobs.show_until_done(jobs.Order(store_path(), teacher=visitor.teacher()))
        return
    if entry.needs_a_course and not courses and not navigation.wanted_course():
        navigation.go(menu.WELCOME.path)

    course = navigation.choose_course(courses) if courses else None
    st.session_state["open_course"] = course
    if course and course.record.simulated:
        markup.show('<span class="trail-simulated">Simulated course: no real student is shown</span>')
    clicks.guard_clicks()
    confirmations.show(course)
    if course and _needs_analysing(course, entry):
        # The page's own copy may have its name masked.
        record = courses[course.record.key].record
        with st.bottom:
            jobs.show_until_done(jobs.Order(course.store, record.name), record.revision, course.shown)

    if not entry.needs_a_course or (course and course.analysis):
        page.run()
    elif course:
        markup.title(course.record.name, "Being analysed. The results will appear here.")
    else:
        remedy = "Choose one on the left." if courses else "Ask one of its teachers to add you."
        markup.notice(f"This link is to a course that is not here, or not open to you. {remedy}", "attention")


def _draw_menu(*, has_courses: bool) -> tuple[menu.Entry, st.Page]:
    home = menu.OVERVIEW if has_courses else menu.WELCOME
    entries = (home, *menu.PAGES)
    pages = {entry.path: _page_of(entry, is_home=entry is home, has_courses=has_courses) for entry in entries}
    navigation.set_pages(pages)
    chosen = st.navigation(list(pages.values()))
    return next(entry for entry in entries if pages[entry.path] is chosen), chosen


def _page_of(entry: menu.Entry, *, is_home: bool, has_courses: bool) -> st.Page:
    return st.Page(
        entry.draw,
        title=entry.title,
        icon=entry.icon,
        url_path=entry.path,
        default=is_home,
        # Left out of the menu without a course, but a link to one is still understood.
        visibility="visible" if has_courses or not entry.needs_a_course else "hidden",
    )


def _needs_analysing(course: CourseView, entry: menu.Entry) -> bool:
    if course.analysis is None:
        return True
    # Learning waits until the teacher stops rating, so that each rating takes no time.
    tab = st.session_state.get("planning_tab", navigation.RATING_TAB)
    is_rating = entry.path == "planning" and tab == navigation.RATING_TAB
    return not (course.analysis.is_current or is_rating)
