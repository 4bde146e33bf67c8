import numpy as np
import pandas as pd
import pytest

from studytrail.engine.analyses.gaze.detection import detect_events
from tests.builders import add, shared


def planted(rate, places=(100, 400, 250, 700, 500)):
    """Rests of 400 ms, each reached by a 40 ms jump."""
    time = np.arange(0, 440 * len(places) - 40, 1000 / rate)
    corners = np.ravel([(440 * at, 440 * at + 400) for at in range(len(places))])
    knots = np.interp(time, corners, np.repeat(np.arange(len(places)), 2))
    eased = np.floor(knots) + (1 - np.cos(np.pi * (knots % 1))) / 2
    noise = np.random.default_rng(0).normal(0, 0.7, (2, len(time)))
    return time, np.interp(eased, range(len(places)), places) + noise[0], 300 + noise[1]


@pytest.mark.parametrize("rate", [30, 60, 250, 1000])
def test_planted_fixations_and_saccades_are_found_at_any_rate(rate):
    events = detect_events(*planted(rate))
    assert events.kind.tolist() == ["fixation", "saccade"] * 4 + ["fixation"]
    assert events.x.dropna().tolist() == pytest.approx([100, 400, 250, 700, 500], abs=5)


@pytest.mark.parametrize(("lost_ms", "blinks"), [(150, 1), (1000, 0)])
def test_a_short_loss_is_a_blink_and_a_long_one_is_not(lost_ms, blinks):
    time, x, y = planted(250, places=(100,) * 6)
    x[(time > 600) & (time < 600 + lost_ms)] = np.nan
    assert (detect_events(time, x, y).kind == "blink").sum() == blinks


def test_no_event_spans_a_gap():
    time, x, y = planted(250)
    events = detect_events(time + (time > 200) * 5000, x, y)
    assert not ((events.start_ms <= 200) & (events.end_ms > 5000)).any()


@pytest.mark.parametrize(("count", "x"), [(1, 5), (2, 5), (50, np.nan), (50, 5)])
def test_tiny_lost_and_motionless_recordings_are_summarised(course, count, x):
    add(
        course,
        pd.DataFrame({"student": "a", "recording": "r", "time_ms": np.arange(count) * 10, "x": x, "y": x}),
    )
    row = course.table("gaze").iloc[0]
    assert (row.samples, row.lost_share) == (count, float(np.isnan(x)))


def test_a_slow_recording_gets_a_reason_and_no_number(course):
    time, x, y = planted(10)
    add(course, pd.DataFrame({"student": "a", "recording": "r", "time_ms": time, "x": x, "y": y}))
    row = course.table("gaze").iloc[0]
    assert pd.isna(row.fixations) and "samples a second" in row.withheld


def test_real_recordings_have_about_the_coders_number_of_fixations(course):
    course.import_files(shared("data/lund/gaze.csv"))
    coded = pd.read_csv(shared("data/lund/truth.csv")).RA == "fixation"
    gaze = course.table("gaze")
    assert len(gaze) == 14 and set(gaze.rate_hz.round()) == {200, 500}
    assert gaze.fixations.sum() == pytest.approx((coded & ~coded.shift(fill_value=False)).sum(), rel=0.12)
