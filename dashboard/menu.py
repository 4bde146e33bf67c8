"""The list of pages."""

from collections.abc import Callable
from typing import NamedTuple

from .features.add_data import page as add_data
from .features.gaze import page as gaze
from .features.learning import page as learning
from .features.outreach import page as outreach
from .features.overview import page as overview
from .features.planning import page as planning
from .features.searches import page as searches
from .features.settings import page as settings
from .features.student import page as student
from .features.welcome import page as welcome


class Entry(NamedTuple):
    """`path` is the page's address, and what `navigation.go` takes."""

    path: str
    title: str
    icon: str
    draw: Callable[[], None]
    needs_a_course: bool = True


WELCOME = Entry("welcome", "Welcome", "👋", welcome.draw, needs_a_course=False)
OVERVIEW = Entry("overview", "Class overview", "🏫", overview.draw)
# After one of those two, in the menu's order.
PAGES = (
    Entry("student", "Student", "🎓", student.draw),
    Entry("task_map", "What they looked up", "🔎", searches.draw),
    Entry("learning", "What they learned", "📈", learning.draw),
    Entry("attention", "Where they looked", "👀", gaze.draw),
    Entry("outreach", "Reach out", "✉️", outreach.draw),
    Entry("planning", "Rate planning", "🧭", planning.draw),
    Entry("upload", "Upload", "📥", add_data.draw, needs_a_course=False),
    Entry("settings", "Course settings", "⚙️", settings.draw),
)
