"""Samples into eye movements, which is slow; then looks at areas, which is all that a new area needs again."""

from collections.abc import Callable

import pandas as pd

from ...model.decisions.settings import ScreenSize
from ...model.settings import Settings
from ...model.tables import Export, Table
from ..declaration import Analysis, Progress, Results, all_empty
from ..marks.counting import SettledMarks
from .areas import look_at_areas
from .tables import GAZE_DWELL, GAZE_EVENTS, GAZE_LOOKS, GAZE_QUESTIONS, GAZE_VIEWS, RECORDINGS


def read_gaze(
    gaze_parts: pd.DataFrame,
    given_gaze_events: pd.DataFrame,
    screen: ScreenSize | None,
    samples_of: Callable[[pd.Series], pd.DataFrame],
    progress: Progress,
) -> Results:
    if gaze_parts.empty:
        return all_empty(ANALYSIS.tables)
    progress("Reading gaze", 0)
    # Imported here because torch takes a second to load, and most courses have no gaze.
    from .summary import summarise_gaze

    found = summarise_gaze(gaze_parts, samples_of, given_gaze_events, Settings(screen=screen))
    measures = [
        "rate_hz",
        "lost_share",
        "pupil",
        "precision",
        "fixations",
        "fixation_ms",
        "saccades",
        "blinks",
    ]
    return {
        RECORDINGS: _with_gaps(RECORDINGS, found.recordings, measures),
        GAZE_EVENTS: GAZE_EVENTS.select(found.events),
        GAZE_VIEWS: GAZE_VIEWS.select(found.views),
        GAZE_LOOKS: GAZE_LOOKS.select(found.looks),
    }


def measure_areas(
    gaze_views: pd.DataFrame,
    gaze_looks: pd.DataFrame,
    recordings: pd.DataFrame,
    areas: pd.DataFrame,
    settled_marks: SettledMarks,
) -> Results:
    if areas.empty:
        return all_empty(AREA_ANALYSIS.tables)
    looked = look_at_areas(gaze_views, gaze_looks, recordings, areas, settled_marks.answers)
    return {
        GAZE_DWELL: GAZE_DWELL.select(looked.dwell),
        GAZE_QUESTIONS: _with_gaps(GAZE_QUESTIONS, looked.questions, ["wavering", "saw_right", "blind"]),
    }


def _with_gaps(table: Table, rows: pd.DataFrame, measures: list[str]) -> pd.DataFrame:
    """A measure that no recording allowed has no column yet."""
    absent = {name: None for name in measures if name not in rows}
    return table.select(rows.assign(**absent))


ANALYSIS = Analysis(
    read_gaze,
    (RECORDINGS, GAZE_EVENTS, GAZE_VIEWS, GAZE_LOOKS),
    (
        Export.of(
            "gaze",
            RECORDINGS,
            "student recording samples rate_hz lost_share fixations blinks saccades fixation_ms seconds "
            "pupil precision accuracy pixels_per_degree withheld",
        ),
        Export.of("gaze-events", GAZE_EVENTS, "student recording kind start_ms end_ms x y stimulus"),
    ),
    effort=2,
)
AREA_ANALYSIS = Analysis(
    measure_areas,
    (GAZE_DWELL, GAZE_QUESTIONS),
    (Export.of("gaze-areas", GAZE_DWELL), Export.of("gaze-questions", GAZE_QUESTIONS)),
)
