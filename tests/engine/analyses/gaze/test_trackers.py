import json

import numpy as np
import pytest

from tests.builders import SHARED, add, rows_of, shared

_SAMPLES = sorted(
    path.relative_to(SHARED / "samples").as_posix()
    for path in SHARED.glob("samples/gaze/*/*")
    if path.parent.name != "aoi"
)


@pytest.mark.parametrize("name", _SAMPLES or ["gaze"])
def test_real_exports_give_their_samples_rate_and_loss(course, name):
    receipt = course.import_files(shared(f"samples/{name}"), student="s")
    facts = json.loads(shared("samples/facts.json").read_text(encoding="utf-8"))[name]["expect"]
    [found] = course.table("gaze").itertuples()
    assert receipt.files[0].rejected.empty and found.samples == facts["samples"]
    assert found.rate_hz == pytest.approx(facts["rate_hz"], rel=0.03)
    if facts["samples"]:
        assert found.lost_share == pytest.approx(facts["lost_share"], abs=1e-4)
        # That file's clock goes back by 67 seconds, which its stated length (last less first) leaves out.
        seconds = facts["recorded_s"] + 66.8 * name.endswith("serp_page6.csv")
        assert found.seconds == pytest.approx(seconds, rel=0.06)
    assert found.withheld or found.fixations > 0
    assert "webgazer" not in name or str(found.blinks) == "<NA>"


def test_areas_finer_than_a_real_recordings_accuracy_are_withheld(course):
    course.import_files(shared("samples/gaze/smi/idf_emip_60hz.tsv"), *shared("samples/gaze/aoi").iterdir())
    [question] = course.table("gaze-questions").itertuples()
    assert (
        "finer than" in question.withheld
        and np.isnan(question.wavering)
        and question.seconds == pytest.approx(45, abs=8)
    )
    assert (course.table("gaze-areas").stimulus == "vehicle_java2.jpg").sum() > 100


def test_eyelink_with_one_eye_lost_does_not_jump():
    lines = [
        "10\t100\t50\t900\t120\t50\t900\t.....",
        "11\t  .\t  .\t0.0\t120\t50\t900\t.....",
        "MSG\t11 hello",
        "12\t .\t .\t0.0\t .\t .\t0.0\t.....",
    ]
    rows = rows_of(
        "** DATE: Wed Mar  4 10:00:00 2026\nMSG\t9 !V IMGLOAD FILL a/page.png\nSTART\t10 \tLEFT\tRIGHT\tSAMPLES\n"
        + "\n".join(lines),
        student="s",
    )
    assert rows.x.fillna(-1).tolist() == [110, 110, -1] and set(rows.stimulus) == {"page.png"}


def test_eyelink_events_with_no_samples_give_what_they_can(course):
    events = (
        "EFIX R   10\t210\t201\t 100.0\t 50.0\t 900\nESACC R  211\t240\t30\t1\t1\t2\t2\t1\t90\nEFIX R   "
        "241\t500\t260\t 300.0\t 50.0\t 900\n"
    )
    add(
        course,
        "** DATE: Wed Mar  4 10:00:00 2026\nSTART\t10 "
        f"\tRIGHT\tEVENTS\nEVENTS\tGAZE\tRIGHT\tRATE\t500.00\n{events}END\t501\n",
        student="s",
    )
    assert course.table("gaze")[["samples", "rate_hz", "fixations", "saccades"]].to_numpy().tolist() == [
        [0, 500, 2, 1]
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "RecordingTimestamp\tGazePointX (ADCSpx)\tGazePointY "
            "(ADCSpx)\tValidityLeft\tValidityRight\n0\t10,5\t20\t0\t4\n8\t\t\t\t\n17\t1\t2\t4\t4\n",
            [0, 10.5, 20, 17, -1, -1],
        ),
        (
            "Recording timestamp\tSensor\tGaze point X\tGaze point Y\n0\tEye "
            "Tracker\t1\t2\n5\tMouse\t\t\n16667\tEye Tracker\t\t\n",
            [0, 1, 2, 16.667, -1, -1],
        ),
        ("TIME,BPOGX,BPOGY,BPOGV\n0,0.5,0.25,1\n0.5,0.5,0.5,0\n", [0, 0.5, 0.25, 500, -1, -1]),
        (
            "gaze_timestamp,confidence,norm_pos_x,norm_pos_y,base_data\n1,0.9,0.5,0.25,x\n2,0.1,0.5,0.5,x\n",
            [1000, 0.5, 0.75, 2000, -1, -1],
        ),
        (
            "timestamp [ns],gaze x [px],gaze y [px],worn,blink "
            "id\n1700000000000000000,5,6,1,\n1700000000005000000,5,6,1,1\n",
            [1.7e12, 5, 6, 1.7e12 + 5, -1, -1],
        ),
        (
            'trial_index,webgazer_data\n1,"[{""x"":1,""y"":2,""t"":0},{""x"":null,""y"":null,""t"":33}]"\n',
            [0, 1, 2, 33, -1, -1],
        ),
    ],
    ids=["Tobii Studio 3", "Pro Lab in microseconds", "Gazepoint", "Pupil Core", "Pupil Neon", "jsPsych CSV"],
)
def test_units_and_marks_for_a_lost_sample(content, expected):
    assert rows_of(content, student="s")[["time_ms", "x", "y"]].fillna(
        -1
    ).to_numpy().ravel().tolist() == pytest.approx(expected, abs=0.01)


def test_two_files_of_one_name_are_two_recordings_and_the_teachers_screen_applies(course):
    for x in (0.25, 0.75):
        add(
            course,
            "TIME,BPOGX,BPOGY,BPOGV\n" + "".join(f"{at / 60},{x},0.5,1\n" for at in range(60)),
            "all_gaze.csv",
            student="s",
        )
    course.correct.set_screen(1000, 800, 500, 573)
    assert sorted(course.table("gaze-events").x) == [250, 750]
    assert course.table("gaze").pixels_per_degree.round().tolist() == [20, 20]
