from studytrail.dashboard.server import jobs
from studytrail.engine.api import Course
from tests.builders import add
from tests.dashboard.driving import finish_analysis, text_of, visit

MARKS = "student,name,assessment,score,max_score\n1,Amara Okafor,Quiz,1,10\n"


def test_a_course_whose_name_is_masked_is_still_analysed(monkeypatch):
    monkeypatch.setattr(jobs, "_jobs", {})
    add(Course("Tutoring Amara Okafor"), MARKS)
    text = text_of(finish_analysis(visit(hidden="1")))
    assert "Who needs help" in text and "Okafor" not in text


def test_a_failed_analysis_names_nobody_while_names_are_hidden(course, monkeypatch):
    monkeypatch.setattr(jobs, "_jobs", {})
    monkeypatch.setattr(jobs.Job, "_run", lambda job: setattr(job, "failure", "Stuck on Amara Okafor."))
    add(course, MARKS)
    assert "Stuck on Amara Okafor" in text_of(visit().run())
    text = text_of(visit(hidden="1"))
    assert "Stuck on" in text and "Okafor" not in text
