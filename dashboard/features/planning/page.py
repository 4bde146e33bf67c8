"""Rating logs, and checking the planning level against the ratings."""

from ...ui import markup, navigation
from .rating import rate_logs
from .trust import trust


def draw() -> None:
    markup.title(
        "Rate planning", "Twenty ratings show how far the estimate agrees with you, and may improve it."
    )
    navigation.tabs(
        "planning_tab",
        {navigation.RATING_TAB: rate_logs, "How far can I trust this?": trust},
        navigation.current_course(),
    )
