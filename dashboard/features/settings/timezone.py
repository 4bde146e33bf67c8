"""The course's time zone."""

import streamlit as st

from studytrail.engine.model.timezones import zone_names
from studytrail.engine.viewing.course import CourseView

from ...ui import confirmations, markup


def timezone_settings(course: CourseView) -> None:
    markup.quiet(
        "For times that name no zone. Changing it corrects earlier uploads too, but for a file with its own."
    )
    zones = list(zone_names().values())
    stored = course.record.timezone
    with st.container(horizontal=True, vertical_alignment="bottom"):
        zone = st.selectbox(
            "The course's time zone", zones, zones.index(stored), key=f"zone-{stored}", width=300
        )
        if st.button("Save the zone", disabled=zone == stored):
            course.correct.set_timezone(zone)
            confirmations.confirm(course, f"The course's time zone is now {zone}.")
            st.rerun()
    _files_in_own_zones(course)


def _files_in_own_zones(course: CourseView) -> None:
    uploads = course.uploads_in_own_zones()
    uploads = uploads[uploads.zone != course.record.timezone]
    if uploads.empty:
        return
    markup.notice(
        "These files keep the zone that they were read in. If a file's times name no zone and are in the "
        "course's, move it, or a later export of the same days will count twice.",
        "attention",
    )
    for upload in uploads.itertuples():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("<b>{}</b>, read in {}", upload.file, upload.zone)
            st.button(
                "Move to the course's zone",
                key=f"follow-{upload.upload}",
                on_click=course.correct.follow_timezone,
                args=[upload.upload],
            )
