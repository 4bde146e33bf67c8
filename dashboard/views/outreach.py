"""Acting on what was found."""

from studytrail.dashboard.panels import downloads, messages, recommendations
from studytrail.dashboard.ui import markup, navigation

course = navigation.current_course()
markup.title("Reach out", course.record.name)
navigation.tabs(
    "outreach_tab",
    {
        "Messages": messages.flagged_messages,
        "Reading lists": recommendations.class_reading,
        "Reports and tables": downloads.class_downloads,
    },
    course,
)
