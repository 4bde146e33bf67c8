"""Acting on what was found."""

from ...ui import markup, navigation
from . import messages, recommendations, reports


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
