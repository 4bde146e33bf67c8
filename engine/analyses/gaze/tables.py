"""The tables of recordings, eye movements and looks at areas."""

from ...model.tables import (
    BIG_INTEGER,
    FLAG,
    NUMBER,
    NUMBERS,
    OPTIONAL_INTEGER,
    STUDENT,
    TEXT,
    TIME,
    Column,
    Table,
)

_RECORDING = Column("recording", TEXT, "The recording's name")
_STIMULUS = Column("stimulus", TEXT, "What was shown")
_X = Column("x", NUMBER, "Pixels from the left")
_Y = Column("y", NUMBER, "Pixels from the top")

RECORDINGS = Table(
    "recordings",
    STUDENT,
    _RECORDING,
    Column("started", TIME, "When it began"),
    Column("started_is_date", FLAG, "Whether only the day of `started` is known"),
    Column("samples", BIG_INTEGER, "Gaze samples"),
    Column("rate_hz", NUMBER, "Samples a second"),
    Column("seconds", NUMBER, "Its length, without breaks"),
    Column("lost_share", NUMBER, "The share of samples with no gaze"),
    Column("pupil", NUMBER, "The median pupil size, in the tracker's unit"),
    Column("fixations", OPTIONAL_INTEGER, "Fixations"),
    Column("fixation_ms", NUMBER, "Their median length"),
    Column("saccades", OPTIONAL_INTEGER, "Saccades"),
    Column("blinks", OPTIONAL_INTEGER, "Blinks"),
    Column("withheld", TEXT, "Why eye movements are not given, if they are not"),
    Column("tracker", TEXT, "The kind of tracker"),
    Column("precision", NUMBER, "The jitter between samples, in pixels"),
    Column("accuracy", NUMBER, "The error that the file states, in pixels"),
    Column("working_accuracy", NUMBER, "That error, or else one usual for the tracker"),
    Column("pixels_per_degree", NUMBER, "Pixels in a degree of visual angle"),
    Column("screen_width", NUMBER, "The screen's width in pixels"),
    Column("screen_height", NUMBER, "The screen's height in pixels"),
)

GAZE_EVENTS = Table(
    "gaze_events",
    STUDENT,
    _RECORDING,
    _STIMULUS,
    Column("kind", TEXT, "`fixation`, `saccade` or `blink`"),
    Column("start_ms", NUMBER, "When it began, on the recording's clock"),
    Column("end_ms", NUMBER, "When it ended"),
    _X,
    _Y,
)

# A row for each stimulus of a recording.
GAZE_VIEWS = Table(
    "gaze_views",
    STUDENT,
    _RECORDING,
    _STIMULUS,
    Column("seconds", NUMBER, "How long it was shown"),
    Column("pupil_change", NUMBER, "The pupil's median change from its first second, as a share"),
    Column("trace_seconds", NUMBERS, "The times of the two traces"),
    Column("steady_share", NUMBERS, "The share of each moment spent looking steadily"),
    Column("pupil_trace", NUMBERS, "The pupil's change at each moment"),
)

# Fixations, or where there are none, the gaze at short intervals.
GAZE_LOOKS = Table(
    "gaze_looks",
    STUDENT,
    _RECORDING,
    _STIMULUS,
    Column("start_ms", NUMBER, "When it began, on a clock that runs while the stimulus is shown"),
    Column("end_ms", NUMBER, "When it ended"),
    _X,
    _Y,
)

GAZE_DWELL = Table(
    "gaze_dwell",
    STUDENT,
    _RECORDING,
    _STIMULUS,
    Column("aoi", TEXT, "The area's name"),
    Column("word", TEXT, "Its word, if it is one"),
    Column("dwell_ms", NUMBER, "Time spent looking at it"),
    Column("first_ms", NUMBER, "When it was first looked at"),
    Column("returns", NUMBER, "Visits after the first"),
    Column("engaged", NUMBER, "1 if it was looked at long enough to take in, 0 if not"),
    Column("withheld", TEXT, "Why it is not measured, if it is not"),
)

GAZE_QUESTIONS = Table(
    "gaze_questions",
    STUDENT,
    _RECORDING,
    _STIMULUS,
    Column("seconds", NUMBER, "How long the question was shown"),
    Column("is_right", NUMBER, "1 for full marks on it, else 0"),
    Column("wavering", NUMBER, "1 if the gaze kept going back between options, else 0"),
    Column("saw_right", NUMBER, "1 if the right option was looked at, else 0"),
    Column("blind", NUMBER, "1 for a wrong answer with no look at the right option, else 0"),
    Column("withheld", TEXT, "Why it is not measured, if it is not"),
)
