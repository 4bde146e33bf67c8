import numpy as np
import pandas as pd

from tests.builders import add
from tests.engine.analyses.gaze.test_gaze import planted

OPTIONS = "stimulus,aoi,x0,y0,x1,y1,correct,item\n" + "".join(
    f"Page.png,{name},{left},250,{left + 100},350,{key},Quiz: Q1\n"
    for name, left, key in (("A", 50, "no"), ("B", 250, "no"), ("C", 450, "yes"))
)


def looking(student, *places, stimulus="page"):
    time, x, y = planted(250, places)
    return pd.DataFrame(
        {"student": student, "recording": "r", "stimulus": stimulus, "time_ms": time, "x": x, "y": y}
    )


def test_dwell_first_look_returns_wavering_and_blindness(course):
    add(course, pd.concat([looking("reads", 100, 300, 500), looking("wavers", 100, 300, 100, 300, 100)]))
    add(course, OPTIONS)
    add(course, "student,assessment,item,score,max_score\nreads,Quiz,Q1,1,1\nwavers,Quiz,Q1,0,1\n")
    areas = course.table("gaze-areas").query("student == 'wavers'")
    np.testing.assert_allclose(areas[["dwell_ms", "first_ms"]], [[1200, 0], [800, 440], [0, np.nan]], atol=50)
    assert areas[["returns", "engaged"]].to_numpy().tolist() == [[2, 1], [1, 1], [0, 0]]
    assert course.table("gaze-questions")[
        ["is_right", "wavering", "saw_right", "blind"]
    ].to_numpy().tolist() == [[1, 0, 1, 0], [0, 1, 0, 1]]
    add(course, "student,recording,accuracy\nwavers,r,250\n")
    assert course.table("gaze-questions").blind.isna().tolist() == [False, True]


def test_words_read_narrow_the_word_origins(course):
    add(course, "student,phase,text\na,pre,Nothing\na,post,nucleus enzyme membrane\n")
    add(course, "resource,text\nnotes,nucleus enzyme membrane\n")
    add(course, "student,time,action,resource\na,2026-03-02,view,notes\n")
    assert set(course.table("word-origins").origin) == {"text"}
    add(course, looking("a", 500, 100, stimulus="notes"))
    add(
        course,
        "word,x0,y0,x1,y1\nnucleus,50,250,150,350\nenzyme,250,250,350,350\nmembrane,450,250,550,350\n",
        "notes.csv",
    )
    assert course.table("word-origins")[["word", "origin"]].to_numpy().tolist() == [
        ["membrane", "text"],
        ["nucleus", "text"],
        ["enzyme", "unknown"],
    ]


def test_a_clock_that_restarts_is_a_new_trial_and_a_shuffled_file_is_only_sorted(course):
    trial = looking("restarts", 100, 400)
    add(course, pd.concat([trial, trial]))
    add(course, trial.assign(student="shuffled").sample(frac=1, random_state=0))
    assert course.table("gaze").fixations.tolist() == [4, 2]
