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
