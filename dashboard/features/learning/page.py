"""What the class learned, and where."""

from ...ui import navigation
from ...ui.scope import titled_scope
from . import class_gains, essays, questions, use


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
