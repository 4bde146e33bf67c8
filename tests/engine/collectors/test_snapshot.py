import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from studytrail.engine.collectors import snapshot
from studytrail.engine.collectors.kit import student_kit
from tests.builders import add, said


def record(folder, code="pass", **more):
    return subprocess.run(
        [sys.executable, snapshot.__file__, "--", sys.executable, "-c", code],
        cwd=folder,
        capture_output=True,
        text=True,
        **more,
    )


def records(folder):
    return [json.loads(line) for line in (folder / snapshot.LOG).read_text().splitlines()]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_input_output_and_status_pass_untouched(tmp_path):
    done = record(
        tmp_path, "import sys; print(input()[::-1]); sys.stderr.write('oh'); sys.exit(3)", input="abc"
    )
    assert (done.stdout, done.stderr, done.returncode, records(tmp_path)[0]["status"]) == (
        "cba\n",
        "oh",
        3,
        3,
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals")
@pytest.mark.parametrize("number", [2, 9, 11])
def test_a_command_ended_by_a_signal_ends_the_recorder_so(tmp_path, number):
    assert (
        record(
            tmp_path, f"import os, signal; signal.signal(2, signal.SIG_DFL); os.kill(os.getpid(), {number})"
        ).returncode
        == -number
    )
    assert records(tmp_path)[0]["status"] == -number


def test_only_the_students_own_changed_source_is_kept(tmp_path):
    left_out = (
        ".env secrets.py node_modules/a.js tools/pyvenv.cfg tools/a.py gen/a.c src/deep/a.tmp.py "
        "src/old.py notes.json"
    ).split()
    kept = {"main.py": 'x = "", ""', "src/old/keep.tmp.py": "k", "src/gen/b.c": "b"}
    write(
        tmp_path,
        dict.fromkeys(left_out, "x")
        | kept
        | {"binary.c": "\0", ".gitignore": "/gen/\n*.tmp.py\n!keep.*", "src/.gitignore": "old.p[xy]"},
    )
    record(tmp_path)
    write(tmp_path, {"src/gen/b.c": "c"})
    record(tmp_path)
    assert [one["changed"] for one in records(tmp_path)] == [kept, {"src/gen/b.c": "c"}]


@pytest.mark.parametrize(
    "line",
    [
        'API_KEY = "{}"',
        "{{'password': '{}'}}",
        'token: str = "{}"',
        "export DB_PASSWORD={}",
        "postgres://me:{}@host/db",
        'call("ghp_{}")',
        '#define SECRET "{}"',
        "-----BEGIN PRIVATE KEY-----\n{}",
    ],
)
def test_a_secret_inside_code_is_blanked(line):
    assert "hunter2" not in snapshot.without_secrets(line.format("hunter2" * 4))


def test_ordinary_code_about_passwords_is_left_alone():
    code = 'password = input("Password: ")\ntoken = tokens[0]\n'
    assert snapshot.without_secrets(code) == code


@pytest.mark.parametrize(
    "place", ["{name}_{id}_assignsubmission_file/{file}", "surname_{id}_99_{file}", "{name}/{file}"]
)
def test_each_file_in_a_zip_of_submissions_finds_its_student(course, tmp_path, place):
    add(
        course,
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\nPoints Possible,,,,,10\nAda "
        "Lovelace,11,a1,ada,A,5\nBo Beech,12,b2,bo,A,6\n",
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, number in (("Ada Lovelace", 11), ("Bo Beech", 12)):
            write(tmp_path / name, {"main.py": f"print({number})"})
            record(tmp_path / name)
            for file in (snapshot.LOG, "studytrail-snapshots (1).jsonl"):
                archive.write(tmp_path / name / snapshot.LOG, place.format(name=name, id=number, file=file))
        archive.writestr(
            "Bo Beech_12_assignsubmission_file/marks.csv", "student,assessment,score\nb2,Quiz,10\n"
        )
    receipt = add(course, buffer.getvalue(), "all.zip")
    assert course.table("activity")[["student", "text", "count"]].to_numpy().tolist() == [
        ["a1", "print(11)", 1],
        ["b2", "print(12)", 1],
    ]
    assert "marks.csv" in said(receipt) and course.table("scores").score.tolist() == [5, 6]


def test_the_kit_is_whole():
    names = {
        name.removeprefix("studytrail-kit/") for name in zipfile.ZipFile(io.BytesIO(student_kit())).namelist()
    }
    assert {
        "instructions.html",
        "snapshot.py",
        "extension/manifest.json",
        "extension/notice.html",
        "extension/sites.json",
    } <= names
