"""What the teacher can correct or choose for a course."""

from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ..add_data import history_sites
from . import changes, concept_list, language, marking, people, privacy, screen, timezone


def privacy_tab(course: CourseView) -> None:
    history_sites.site_settings(course)
    privacy.privacy_settings(course)


def draw() -> None:
    course = navigation.current_course()
    markup.title("Course settings", f"{course.record.name} · what you choose here outlasts later uploads")
    navigation.tabs(
        "settings_tab",
        {
            "People": people.people_settings,
            "Marks": marking.marking_settings,
            "Assignment dates": marking.assignment_settings,
            "Concepts": concept_list.concept_settings,
            "Time zone": timezone.timezone_settings,
            "Language": language.language_settings,
            "Screen": screen.screen_settings,
            "Privacy": privacy_tab,
            "Changes": changes.change_list,
        },
        course,
    )
