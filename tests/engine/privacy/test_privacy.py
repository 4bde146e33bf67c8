import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from studytrail.engine.api import Course, StudytrailError
from studytrail.engine.exporting.own_data import write_own_data
from studytrail.engine.exporting.research import write_research
from studytrail.engine.importing.saving import undo
from studytrail.engine.privacy import zealous
from tests.builders import add, every_text, said, search_log

ROSTER = "student,name,email\nzq901,Zebedee Quillfeather,zq@example.org\nab1,Ada Ash,ada@example.org\n"


@pytest.fixture
def two_students(course):
    add(course, ROSTER)
    add(
        course,
        search_log(["xylophone tuning"] * 5).drop(columns="student"),
        "Quillfeather.csv",
        student="zq901",
    )
    add(course, search_log(["volcano"] * 5, "ab1"))
    add(
        course,
        "name,phase,text\nZebedee Quillfeather,pre,marzipan thoughts\nAda Ash,pre,lava\n",
        "Quillfeather and Ash.csv",
    )
    course.analyze()
    course.correct.note_contact("zq901", "gooseberry")
    return course


def unzipped(write, course, *arguments):
    with course.analysed() as opened:
        write(*opened, *arguments, stream := io.BytesIO())
    archive = zipfile.ZipFile(stream)
    return {name: archive.read(name).decode() for name in archive.namelist()}


def test_an_erased_student_is_nowhere_in_the_store(two_students):
    traces = [b"zq901", b"quillfeather", b"zq@example", b"xylophone", b"marzipan", b"gooseberry"]
    assert all(trace in every_text(two_students.store) for trace in traces)
    two_students.correct.erase_student("zq901")
    assert [trace for trace in traces if trace in every_text(two_students.store)] == []
    assert set(two_students.table("tasks").student) == set(two_students.table("essays").student) == {"ab1"}


@pytest.mark.parametrize(
    "again",
    [
        ROSTER + "c,Cy,\n",
        "email,Quiz\nZQ@example.org,1\nada@example.org,2\n",
        'name,Quiz\n"Quillfeather, Zebedee",1\nAda Ash,2\n',
        "student,assessment,score\nzq901,Quiz,1\n",
    ],
)
def test_a_later_upload_leaves_an_erased_student_out_and_says_so(two_students, again):
    two_students.correct.erase_student("zq901")
    assert "erased" in said(add(two_students, again))
    assert not any(trace in every_text(two_students.store) for trace in (b"zq901", b"quillfeather", b"zq@ex"))


def test_a_namesake_gets_in_and_so_does_a_student_who_is_readmitted(two_students):
    two_students.correct.erase_student("zq901")
    add(two_students, "student,name\nzq2,Zebedee Quillfeather\n")
    two_students.correct.readmit_erased()
    add(two_students, "student\nzq901\n")
    assert two_students.table("students").student.tolist() == ["ab1", "zq2", "zq901"]


def test_erasing_a_course_leaves_the_others(two_students):
    add(Course("Other"), "student\nkept\n")
    two_students.correct.erase_course()
    assert b"volcano" not in every_text(two_students.store)
    assert Course("Other").table("students").student.tolist() == ["kept"]


def test_a_students_copy_has_all_of_theirs_and_nothing_of_a_classmates(two_students):
    text = "".join(unzipped(write_own_data, two_students, "zq901").values())
    assert all(word in text for word in ("xylophone", "marzipan", "gooseberry"))
    assert not any(word in text for word in ("ab1", "Ada", "volcano", "lava"))


def test_the_research_export_has_no_name_text_or_date(two_students):
    files = unzipped(write_research, two_students)
    assert len(pd.read_csv(io.StringIO(files["activity.csv"]))) == 10
    assert not any(word in "".join(files.values()) for word in ("zq9", "Ada", "xylophone", "volcano", "2026"))


def test_zealous_publishes_only_what_many_searched_for():
    rows = [(number, text) for number in range(300) for text in ("Sort  a list", f"my name is {number}")]
    searches = pd.DataFrame([*rows, *[(0, "one student, often")] * 500], columns=["student", "text"])
    found = [zealous.published_counts(searches, 300, np.random.default_rng(seed)) for seed in range(20)]
    assert {query for counts in found for query in counts["query"]} == {"sort a list"}
    counts = [counts.students.item() for counts in found]
    assert np.mean(counts) == pytest.approx(300, abs=3) and len(set(counts)) > 2


def test_only_a_courses_teacher_can_undo_an_upload(two_students):
    two_students.correct.set_teachers(["ann@example.org"])
    with pytest.raises(StudytrailError, match="not one of"):
        undo(two_students.store, two_students.name, teacher="bob@example.org")
    assert undo(two_students.store, two_students.name, teacher="ann@example.org") == [
        "Quillfeather and Ash.csv"
    ]
