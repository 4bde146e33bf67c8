"""What the class learned, and where."""

from studytrail.dashboard.features.learning import class_gains, essays, questions, use
from studytrail.dashboard.ui import navigation
from studytrail.dashboard.ui.scope import titled_scope


def draw() -> None:
    course = navigation.current_course()
    scope = titled_scope(course, "What they learned", course.record.name)
    panels = {
        "Gains": class_gains.gains_in_full,
        "Questions": questions.questions,
        "Concepts": questions.concepts,
        "Essays": essays.class_essays,
        "Resources": use.class_use,
    }
    navigation.tabs("learning_tab", panels, course, scope)
