"""The frame round every page: the menu, the choice of course, and keeping its results up to date."""

import streamlit as st

from studytrail.dashboard import jobs, markup, navigation, visitor
from studytrail.engine.store.location import store_path

st.set_page_config("Studytrail", "🧭", layout="wide", initial_sidebar_state=230)
st.html(f"<style>{markup.asset('style.css')}</style>")
st.logo(markup.asset("logo.svg"), size="large")

visitor.require_sign_in()
courses = navigation.open_courses()
upload = st.Page("views/upload.py", title="Upload", icon="📥")
rating = st.Page("views/planning.py", title="Rate planning", icon="🧭")
if courses:
    pages = [
        st.Page("views/overview.py", title="Class overview", icon="🏫", default=True),
        st.Page("views/student.py", title="Student", icon="🎓"),
        st.Page("views/task_map.py", title="What they looked up", icon="🔎"),
        st.Page("views/learning.py", title="What they learned", icon="📈"),
        st.Page("views/attention.py", title="Where they looked", icon="👀"),
        st.Page("views/outreach.py", title="Reach out", icon="✉️"),
        rating,
        upload,
        st.Page("views/settings.py", title="Course settings", icon="⚙️"),
    ]
else:
    pages = [st.Page("views/welcome.py", title="Welcome", icon="👋", default=True), upload]
page = st.navigation(pages)

if navigation.wanted_course() == navigation.DEMO and navigation.DEMO not in courses:
    markup.title("Simulating a course", "Forty made-up students are doing five assignments.")
    jobs.see_through(store_path(), None)
    st.stop()

course = st.session_state["open_course"] = navigation.choose_course(courses) if courses else None
if course and course.record.simulated:
    markup.show('<span class="trail-simulated">Simulated course: no real student is shown</span>')
# Learning waits until the teacher stops rating, so that each rating takes no time.
is_rating = (
    page is rating and st.session_state.get("planning_tab", navigation.RATING_TAB) == navigation.RATING_TAB
)
if course and not (course.analysis and (course.analysis.is_current or is_rating)):
    with st.bottom:
        jobs.see_through(course.store, course.record.name, course.record.revision)

if page is upload or not courses or (course and course.analysis):
    page.run()
elif course:
    markup.title(course.record.name, "Being analysed. The results will appear here.")
else:
    markup.notice(
        "This link is to a course that is not here, or not open to you. Choose one on the left.", "attention"
    )
