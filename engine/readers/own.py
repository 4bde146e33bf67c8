"""The layouts of our own formats."""

from studytrail.engine.readers.drafts import Draft
from studytrail.engine.readers.formats import FORMATS, KINDS_WITHOUT_STUDENTS
from studytrail.engine.readers.layouts import Layout, Sheet, plain
from studytrail.engine.readers.options import ReadOptions

_STUDENT = {"student": "student( ?id)?"}
_PERSON = {**_STUDENT, "name": "name", "email": "e-?mail", "section": "section"}


def _own(kind: str, name: str, needs: tuple[str, ...], people: dict[str, str] = _STUDENT) -> Layout:
    def translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
        return [sheet.draft(kind, sheet.known())]

    columns = {field.name: plain(field.name).replace(" ", "[ -]?") for field in FORMATS[kind]}
    return Layout(name, columns if kind in KINDS_WITHOUT_STUDENTS else people | columns, needs, translate)


OWN_LAYOUTS = (
    _own("activity", "activity", ("time", "action")),
    _own("scores", "scores", ("assessment", "score"), _PERSON),
    _own("gaze", "gaze samples", ("recording", "time_ms", "x", "y")),
    _own("essays", "essays", ("phase", "text")),
    _own("ratings", "planning ratings", ("student", "level")),
    _own("resources", "a resource list", ("resource",)),
    _own("concepts", "a concept list", ("concept",)),
    _own("assignments", "assignment dates", ("assignment", "start")),
    _own("roster", "a roster", ("student",), _PERSON | {"role": "role"}),
)
