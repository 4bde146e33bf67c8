"""Acting on what was found."""

from studytrail.dashboard.features.outreach import messages, recommendations, reports
from studytrail.dashboard.ui import markup, navigation


def draw() -> None:
    course = navigation.current_course()
    markup.title("Reach out", course.record.name)
    navigation.tabs(
        "outreach_tab",
        {
            "Messages": messages.flagged_messages,
            "Reading lists": recommendations.class_reading,
            "Reports and tables": reports.class_downloads,
        },
        course,
    )
