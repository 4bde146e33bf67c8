"""Small made-up files in each platform's layout. Many stand for faults reported against other tools."""

import json

import pytest

from studytrail.engine.api import Course
from studytrail.engine.errors import StudytrailError
from tests.builders import add, marks_of, said
from tests.engine.readers.test_reading import zipped

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Final Quiz (12),Lab (13),Current Score,Final Score\n"
    ",,,,,,Manual Posting,,,\n"
    "    Points Possible,,,,,,20,5,(read only),(read only)\n"
    '"Ash, Ada",1,0429,ada@x.edu,A,7,18.5,N/A,92,92\n'
)


def test_a_canvas_gradebook_of_one_student_has_one_student_and_no_totals(course):
    add(course, CANVAS + f'"Prueba, Alumno de",9,,{"a1" * 20},A,,20,5,100,100\n')
    assert course.table("students").to_numpy().tolist() == [["0429", "Ada Ash", "ada@x.edu", "A", False]]
    assert marks_of(course) == {("0429", "Final Quiz"): 18.5, ("0429", "Lab"): "excused"}
    assert course.table("scores").max_score.tolist() == [20, 5]


def test_a_decimal_comma_in_a_semicolon_file(course):
    add(course, CANVAS.replace(",", ";").replace("18.5", "18,5"))
    assert marks_of(course)["0429", "Final Quiz"] == 18.5


def test_a_student_twice_in_a_gradebook_is_named_and_the_receipts_mark_is_the_stored_one(course):
    receipt = add(course, "Name,Exam /100\nAda Ash,80\nBo Berg,50\nAda Ash,95\nCy Cole,65\n")
    assert "Ada Ash in Exam (80 and 95)" in said(receipt) and "Exam: 3 marks, mean 70.00 of 100" in said(
        receipt
    )
    assert marks_of(course)["Ada Ash", "Exam"] == 95


def test_a_line_break_inside_a_question_is_one_column(course):
    header = (
        'name,id,sis_id,section,submitted,attempt,"71: Why?\nExplain.",4.0,"72: How?",6.0,n correct,n '
        "incorrect,score\n"
    )
    add(
        course,
        header + "Ada Ash,1,s1,A,2026-03-02 10:00:00 UTC,1,So,3,Thus,5,2,0,8\n",
        "Optics Quiz Student Analysis Report.csv",
    )
    assert course.table("scores").iloc[0].tolist() == ["s1", "Optics", 8, 10, "graded"]


def test_a_new_canvas_quiz(course):
    header = "Name,ID,SISID,Submitted,Attempt,ItemID,ItemType,Why?,"
    header += "EarnedPoints,Status,NumberOfCorrect,PointsPossible,OverallScore\n"
    add(
        course,
        header + "Ada Ash,1,s1,2026-03-02 10:00:00 UTC,1,7,choice,So,1,Graded,1,4,3\n",
        assessment="Optics",
    )
    assert course.table("scores").iloc[0].tolist() == ["s1", "Optics", 3, 4, "graded"]


def test_blackboard(course):
    add(
        course,
        "Last Name\tFirst Name\tUsername\tStudent ID\tTotal [Total Pts: up to 30 Score] |1\tGroup [Total "
        "Pts: 0 Text] |2\t"
        "Essay [Total Pts: 30 Score] |3\nAsh\tAda\taa\t7\t0\t4\tNeeds Grading(12.00)\nBerg\tBo\tbb\t\t0\t4\t0\n",
    )
    assert marks_of(course) == {("7", "Essay"): "ungraded", ("bb", "Essay"): 0}


MOODLE_QUIZ = (
    "Apellido(s);Nombre;Dirección de correo;Estado;Comenzado el;Finalizado;Calificación/10,00;P. 1 /10,00\n"
    "Ash;Ada;ada@x.edu;Finalizado;14 de marzo de 2026  10:00;-;4,00;4,00\n"
    "Ash;Ada;ada@x.edu;Finalizado;15 de marzo de 2026  10:00;-;9,50;9,50\n"
    "Berg;Bo;bo@x.edu;En curso;15 de marzo de 2026  10:00;-;-;-\n"
    "Promedio general;;;;;;6,75;6,75\n"
)


def test_a_spanish_moodle_quiz_gives_the_mean_of_all_attempts_too(course):
    receipt = add(course, MOODLE_QUIZ, "BIO-Cells-grades (1).csv")
    assert "The best attempt counts; the mean of all 2 attempts is 6.75" in said(receipt)
    assert marks_of(course) == {("ada@x.edu", "Cells"): 9.5, ("bo@x.edu", "Cells"): "missing"}
    assert course.table("students").name.tolist() == ["Ada Ash", "Bo Berg"]


def test_the_gradebooks_copy_of_a_quiz_mark_keeps_the_attempts_and_the_rule_can_change(course):
    add(course, MOODLE_QUIZ, "BIO-Cells-grades.csv")
    add(
        course,
        "First name,Surname,Email address,Quiz: Cells (Real),Quiz: Cells (Percentage),Course total "
        "(Real)\nAda,Ash,ada@x.edu,9.5,95.00 %,9.5\n",
    )
    course.correct.set_attempt_rule("Cells", "first")
    assert course.table("scores").iloc[0].tolist() == ["ada@x.edu", "Cells", 4, 10, "graded"]


def moodle_log(
    *rows,
    header="Time,User full name,Affected user,Event context,Component,Event name,Description,Origin,IP address",
):
    lines = [
        f"\"24/03/26, 10:00\",{name},{affected},{context},File,Viewed,The user with id '{user}' {did}.,web,1"
        for name, affected, context, user, did in rows
    ]
    return "\n".join([header, *lines])


@pytest.mark.parametrize(
    "header",
    [{}, {"header": "Čas,Jméno,Dotčený,Kontext,Součást,Název,Popis,Zdroj,Adresa"}],
    ids=["English", "Czech"],
)
def test_a_moodle_log_keeps_namesakes_apart_and_leaves_out_the_system(course, header):
    receipt = add(
        course,
        moodle_log(
            ("Ann Lee", "-", "File: Notes", 5, "viewed it"),
            ("Ann Lee", "-", "Course: Bio", 6, "viewed it"),
            ("-", "Ann Lee", "Course: Bio", -1, "updated the grade"),
            ("Tom Teach", "Ann Lee", "Course: Bio", 5, "has been enrolled"),
            ("Tom Teach", "-", "Course: Bio", 2, "viewed the log report"),
            ("Tom Teach as Ann Lee", "-", "File: Notes", 5, "viewed it"),
            **header,
        ),
    )
    activity = course.table("activity")
    assert activity.groupby("student")["count"].sum().to_dict() == {"2": 2, "5": 1, "6": 1}
    assert activity.resource.dropna().tolist() == ["File: Notes"]
    assert "Perhaps staff, which you can confirm in Course settings: Tom Teach" in said(receipt)


def test_moodle_events_of_one_minute_in_two_exports_are_both_kept(course):
    for activity in (11, 12):
        add(course, moodle_log(("Ann Lee", "-", "Course: Bio", 5, f"viewed activity {activity}")))
    assert course.table("activity")["count"].sum() == 2


def test_forms_quizzes(course):
    add(
        course,
        "Timestamp,Email Address,Score,Your name,Why?\n3/24/2026 10:00:00,ada@x.edu,7 / 10,Ada Ash,So\n",
        "One (Responses).csv",
    )
    add(
        course,
        "Id,Start time,Completion time,Email,Name,Total points,Why?,Points - Why?,Feedback - Why?\n"
        "1,3/24/26 10:00,3/24/26 10:05,ADA@x.edu,Ada Ash,3,So,3,\n",
        "Two(1-1).csv",
    )
    assert marks_of(course) == {("ada@x.edu", "One"): 7, ("ada@x.edu", "Two"): 3}


@pytest.mark.parametrize(
    "sheet",
    [
        "No.,Student ID,Student,Age,Pre-test (out of 20),Post-test /20,Total,Comments\n1,07,Ada Ash,14,5,15,20,Good\n",
        "Class 9B marks\nID,Name,Pre,Post\n,Out of,20,20\n07,Ada Ash,5,15\n,Average,5,15\n",
        "Student number,Test,Mark,Max\n07,Post,15,20\n07,Pre,5,20\n",
        "student,phase,Q1 /10,Q2 /10\n07,pre,2,3\n07,post,8,7\n",
        "id,Before %,After %\n07,25,75\n",
    ],
)
def test_a_teachers_own_sheet_wide_or_long(course, sheet):
    add(course, sheet)
    assert course.table("gains")[["student", "pre", "post"]].to_numpy().tolist() == [["07", 0.25, 0.75]]
    assert len(course.table("scores")) == 2


def test_a_heading_that_is_a_date_is_not_a_maximum(course):
    add(course, "Name,Quiz 3/14,Quiz 2 /20\nAda Ash,18,9\n")
    assert course.table("scores")[["assessment", "max_score"]].fillna(0).to_numpy().tolist() == [
        ["Quiz 2", 20],
        ["Quiz 3/14", 0],
    ]


def statement(number, verb="experienced", **more):
    return {
        "id": f"id-{number}",
        "actor": {"mbox": "mailto:ada@x.edu"},
        "verb": {"id": f"http://adlnet.gov/expapi/verbs/{verb}"},
        "object": {"id": "http://x.edu/quiz", "definition": {"name": {"en": "Quiz"}}},
        "timestamp": f"2026-03-02T10:{number:02}:00Z",
    } | more


@pytest.mark.parametrize("as_lines", [False, True])
def test_xapi_with_odd_voided_and_repeated_records(course, as_lines):
    records = [
        statement(1, "searched", result={"response": "mitosis"}),
        statement(2, "passed", result={"score": {"scaled": 0.8}, "duration": "PT1M30S"}),
        statement(2, "passed"),
        statement(3),
        statement(4, "voided", object={"objectType": "StatementRef", "id": "id-3"}),
        {"actor": 7},
    ]
    text = (
        "\n".join(map(json.dumps, records)) + "\n{broken" if as_lines else json.dumps({"statements": records})
    )
    receipt = add(course, text, "lrs.json")
    assert receipt.files[0].rejected.row.tolist() == [6, 7][: 1 + as_lines]
    assert course.table("activity")[["action", "text", "seconds"]].fillna(0).to_numpy().tolist() == [
        ["query", "mitosis", 0],
        ["view", "passed", 90],
    ]
    assert marks_of(course) == {("ada@x.edu", "Quiz"): 80}


def test_a_caliper_grade_goes_to_the_student_whose_attempt_it_is(course):
    when = {"eventTime": "2026-03-02T10:00:00Z"}
    data = [
        {"id": "urn:quiz", "type": "Assessment", "name": "Quiz"},
        {"id": "urn:try", "type": "Attempt", "assignee": "urn:ada", "assignable": "urn:quiz", "count": 1},
        {
            "action": "Graded",
            "actor": {"id": "urn:bot", "type": "SoftwareApplication"},
            "object": "urn:try",
            "generated": {"scoreGiven": 4, "maxScore": 5},
        }
        | when,
        {"action": "Searched", "actor": "urn:ada", "generated": {"query": {"searchTerms": "cells"}}} | when,
    ]
    assert add(course, json.dumps({"data": data})).files[0].rejected.empty
    assert marks_of(course) == {("urn:ada", "Quiz"): 4} and course.table("activity").text.tolist() == [
        "cells"
    ]


MAIN_TABLE = (
    "EventType,Order,SubjectID,CodeStateID,ServerTimestamp,ServerTimezone,ExecutionResult\n"
    "Run.Program,2,7,b,2026-03-02T10:00:00,-0500,Success\nCompile.Error,1,7,z,2026-03-02T10:00:00,-0500,\n"
)


@pytest.mark.parametrize(
    "states",
    [
        {"CodeStates/CodeStates.csv": "CodeStateID,Code\nz,x = (\nb,x = 1\n"},
        {"CodeStates/z/a.py": "x = (", "CodeStates/b/a.py": "x = 1"},
    ],
    ids=["table", "folders"],
)
def test_progsnap_in_its_own_order(course, states):
    add(
        course,
        zipped(**{"MainTable.csv": MAIN_TABLE, "DatasetMetadata.csv": "Property,Value\n"} | states),
        "set.zip",
    )
    activity = course.table("activity")
    assert (
        activity[["text", "status"]].to_numpy().tolist() == [["x = (", 1], ["x = 1", 0]]
        and activity.time[0].hour == 15
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<html><body>Searched for cells</body></html>", "choose JSON"),
        (MAIN_TABLE, "without its code"),
        ("[" * 101 + "]" * 101, "100 levels"),
        ('[{"a": 1', "cut short"),
        ('{"a": 1}', "not xAPI"),
        ("Timestamp,Total score\n2026/03/02 9:05:52 AM GMT+1,1 / 3\n", "does not say who"),
    ],
)
def test_what_cannot_be_used_says_why(course, content, message):
    with pytest.raises(StudytrailError, match=message):
        add(course, content, student="ada")


def test_a_zip_goes_in_without_the_files_that_are_of_no_use(course):
    receipt = add(course, zipped(**{"grades.csv": CANVAS, "index.html": "<html></html>"}), "all.zip")
    assert "Passed over: all.zip/index.html" in said(receipt) and len(course.table("students")) == 1


def test_another_table_is_mapped_once_and_remembered_for_other_courses(course):
    table = "Kid,Moment,Asked,Mood\nada,2026-03-02 10:00,{},fine\n"
    with pytest.raises(StudytrailError, match="--as and --column"):
        add(course, table.format("cells"))
    add(
        course,
        table.format("cells"),
        holds="searches",
        columns={"student": "kid", "time": "Moment", "text": "Asked"},
    )
    add(other := Course("Other"), table.format("atoms"))
    assert other.table("activity")[["student", "action", "text"]].to_numpy().tolist() == [
        ["ada", "query", "atoms"]
    ]
