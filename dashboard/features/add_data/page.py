"""Adding files to a course."""

import io
import zipfile
from importlib.resources import files as package_files

import streamlit as st

from studytrail.engine import importing
from studytrail.engine.collectors.kit import student_kit
from studytrail.engine.importing import ImportContext, context_of
from studytrail.engine.location import store_path
from studytrail.engine.model.files import ParsedFile
from studytrail.engine.model.timezones import computer_zone, zone_names
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation, stored, visitor
from .history import upload_history
from .preview import forget_preview, preview
from .receipt import show_receipt


def templates() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in package_files("studytrail.templates").iterdir():
            if file.name.endswith(".csv"):
                archive.writestr(file.name, file.read_bytes())
    return buffer.getvalue()


def save(context: ImportContext, files: list[ParsedFile]) -> None:
    with st.spinner("Saving…"):
        receipt = importing.save(store_path(), context, files, teacher=visitor.teacher())
        st.session_state["receipt"] = receipt
        # A new key empties the drop zone, and lets Streamlit drop its copy of the files.
        st.session_state["drops"] = st.session_state.get("drops", 0) + 1
        forget_preview()
        stored.forget()
        courses = stored.courses_in(store_path())
        saved_to = next(course for course in courses if course.record.name == receipt.course)
        navigation.switch_course(saved_to.record.key)
    st.rerun()


def add_files(current: CourseView | None) -> None:
    own = {course.record.name.casefold(): course for course in stored.courses_in(store_path())}
    drops = st.session_state.get("drops", 0)
    with st.container(horizontal=True):
        name = st.text_input(
            "Course name",
            current.record.name if current and not current.record.simulated else "",
            max_chars=200,
            placeholder="Such as Biology 9B",
            help="Type another name to start a new course.",
            width=420,
        )
        name = " ".join(name.split())
        course = own.get(name.casefold())
        teacher = visitor.teacher()
        if course and teacher and teacher not in course.teachers:
            markup.notice("Another teacher's course has this name. Choose another.", "attention")
            return
        if not course and not visitor.may_start_courses():
            markup.notice(
                "Name one of your courses. To start a new one, ask whoever runs this server.", "attention"
            )
            return
        usual_zone = course.record.timezone if course else computer_zone()
        zones = list(zone_names().values())
        zone = st.selectbox(
            "Time zone",
            zones,
            zones.index(usual_zone),
            key=f"zone-{usual_zone}-{drops}",
            help="The course's, for times that name no zone.",
            width=260,
        )
    dropped = st.file_uploader("Files", accept_multiple_files=True, key=f"files-{drops}")
    if not dropped:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.quiet(
                "Drop in exports as they are: Moodle, Canvas, Blackboard, Google and Microsoft Forms, "
                "your own mark sheets, "
                "xAPI, Caliper, ProgSnap2, browser histories, eye trackers, essays, or a zip of them."
            )
            st.download_button("Download templates", templates, "studytrail-templates.zip", on_click="ignore")
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.quiet(
                "No platform exports web searches. Give students the kit, set an assignment for the "
                "files that it saves, and drop in the zip of all submissions."
            )
            st.download_button(
                "Download the student kit", student_kit, "studytrail-kit.zip", on_click="ignore"
            )
        if course:
            upload_history(course)
        return
    st.header("What will be saved")
    context = context_of(store_path(), name or "\N{EM DASH}").in_zone(zone if zone != usual_zone else None)
    if course and context.chosen_zone:
        markup.notice(f"Saving changes the course's zone to {zone}, for earlier uploads too.", "attention")
    ready, waiting = preview(dropped, context)
    if not name:
        markup.notice("Give the course a name, above, to save these files.", "attention")
    elif ready:
        where = f"They go into {name}." if course else f"They go into a new course, {name}."
        if waiting:
            where += f" {counted(waiting, 'other file')} will be left out."
        markup.quiet(where)
    if st.button(f"Save {counted(len(ready), 'file')}", type="primary", disabled=not (ready and name)):
        save(context, ready)


def draw() -> None:
    current = st.session_state["open_course"]
    if navigation.names_are_needed(current):
        return
    receipt = st.session_state.get("receipt")
    if not (receipt and current and receipt.course == current.record.name):
        markup.title("Upload", "Nothing is saved until you have seen what was found.")
        if undone := st.session_state.pop("undone", None):
            markup.notice(f"{undone} has been taken out.", "done")
        add_files(current)
        return
    markup.title("Receipt", receipt.course)
    with st.container(horizontal=True):
        if st.button("See the class", type="primary"):
            del st.session_state["receipt"]
            navigation.go("overview")
        st.button("Upload more", on_click=lambda: st.session_state.pop("receipt"))
    show_receipt(receipt)
