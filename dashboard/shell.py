"""The frame round every page: the menu, the choice of course, and keeping its results up to date."""

from functools import partial

import streamlit as st

from studytrail.dashboard.server import jobs
from studytrail.dashboard.ui import clicks, confirmations, markup, navigation, visitor
from studytrail.engine.store.location import store_path

st.set_page_config("Studytrail", "🧭", layout="wide", initial_sidebar_state=230)
st.html(f"<style>{markup.asset('style.css')}</style>")
st.logo(markup.asset("logo.svg"), size="large")

visitor.require_sign_in()
courses = navigation.open_courses()
visitor.watch_access({key for key, one in courses.items() if not one.record.simulated})
# Without a course these pages are left out of the menu, but a link to one is still understood.
course_page = partial(st.Page, visibility="visible" if courses else "hidden")
upload = st.Page("features/add_data/page.py", url_path="upload", title="Upload", icon="📥")
rating = course_page("features/planning/page.py", url_path="planning", title="Rate planning", icon="🧭")
if courses:
    home = st.Page(
        "features/overview/page.py", url_path="overview", title="Class overview", icon="🏫", default=True
    )
else:
    home = st.Page("features/welcome/page.py", url_path="welcome", title="Welcome", icon="👋", default=True)
page = st.navigation(
    [
        home,
        course_page("features/student/page.py", url_path="student", title="Student", icon="🎓"),
        course_page("features/searches/page.py", url_path="task_map", title="What they looked up", icon="🔎"),
        course_page("features/learning/page.py", url_path="learning", title="What they learned", icon="📈"),
        course_page("features/gaze/page.py", url_path="attention", title="Where they looked", icon="👀"),
        course_page("features/outreach/page.py", url_path="outreach", title="Reach out", icon="✉️"),
        rating,
        upload,
        course_page("features/settings/page.py", url_path="settings", title="Course settings", icon="⚙️"),
    ]
)

if navigation.wanted_course() == navigation.DEMO and navigation.DEMO not in courses:
    markup.title("Simulating a course", "Forty made-up students are doing five assignments.")
    jobs.show_until_done(jobs.Order(store_path(), teacher=visitor.teacher()))
    st.stop()
if not courses and page not in (home, upload) and not navigation.wanted_course():
    st.switch_page(home)

course = st.session_state["open_course"] = navigation.choose_course(courses) if courses else None
if course and course.record.simulated:
    markup.show('<span class="trail-simulated">Simulated course: no real student is shown</span>')
clicks.guard_clicks()
confirmations.show(course)
# Learning waits until the teacher stops rating, so that each rating takes no time.
is_rating = (
    page is rating and st.session_state.get("planning_tab", navigation.RATING_TAB) == navigation.RATING_TAB
)
if course and not (course.analysis and (course.analysis.is_current or is_rating)):
    # The page's own copy may have its name masked.
    record = courses[course.record.key].record
    with st.bottom:
        jobs.show_until_done(jobs.Order(course.store, record.name), record.revision, course.shown)

if page is upload or (page is home and not courses) or (course and course.analysis):
    page.run()
elif course:
    markup.title(course.record.name, "Being analysed. The results will appear here.")
else:
    remedy = "Choose one on the left." if courses else "Ask one of its teachers to add you."
    markup.notice(f"This link is to a course that is not here, or not open to you. {remedy}", "attention")
