"""Our own formats. A roster is the plainest kind of class list, and is read in `sheets`."""

from ...model.formats import FORMATS, KINDS_WITHOUT_STUDENTS
from ...model.options import ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Patterns, Sheet, plain
from .people import ACTOR, PERSON


def _own(
    kind: str, name: str, needs: tuple[str, ...], people: Patterns = PERSON, coverage: float = 0
) -> Layout:
    def translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
        return [sheet.draft(kind, sheet.known())]

    columns = {field.name: plain(field.name).replace(" ", "[ -]?") for field in FORMATS[kind]}
    return Layout(
        name,
        columns if kind in KINDS_WITHOUT_STUDENTS else {**people, **columns},
        needs,
        translate,
        coverage=coverage,
    )


SCORES = _own("scores", "scores", ("assessment", "score"))
RESOURCES = _own("resources", "a resource list", ("resource",), coverage=0.4)
CONCEPTS = _own("concepts", "a concept list", ("concept",), coverage=0.4)
STRICT = (
    _own("activity", "activity", ("time", "action"), ACTOR),
    _own("gaze", "gaze samples", ("recording", "time_ms", "x", "y"), ACTOR),
    _own("gaze_events", "gaze events", ("recording", "kind", "start_ms", "end_ms"), ACTOR),
    _own("recordings", "facts about recordings", ("recording", "tracker|accuracy|screen_width"), ACTOR, 0.9),
    _own("essays", "essays", ("phase", "text")),
    _own("ratings", "planning ratings", ("student", "level"), coverage=0.6),
    RESOURCES,
    CONCEPTS,
    _own("assignments", "assignment dates", ("assignment", "start"), coverage=0.5),
)
