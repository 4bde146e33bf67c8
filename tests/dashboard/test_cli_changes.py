import re
import sys

import pytest

from studytrail.dashboard import cli
from tests.builders import add, search_log


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["studytrail", *arguments, "--course", "Course"])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_a_change_of_zone_is_listed_and_taken_back(run, course):
    add(course, search_log(["tide tables"]))
    assert run("configure", "--timezone", "asia/tokyo")[0] == 0
    assert course.table("activity").time[0].hour == 0
    line = r" +1  \d{4}-\d\d-\d\d \d\d:\d\d  \(not signed in\)  The time zone is Asia/Tokyo\n"
    assert re.fullmatch(line, run("changes")[1])
    assert run("changes", "--take-back", "1") == (0, "Took back change 1.\n")
    assert course.table("activity").time[0].hour == 9
    assert run("changes") == (0, "Course has no changes.\n")
    code, printed = run("changes", "--take-back", "1")
    assert code == 1 and "There is no change 1" in printed
