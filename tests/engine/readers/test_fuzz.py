"""Damaged copies of good files are read, or refused in plain words. Nothing else may be raised."""

import contextlib
import random

import pytest

from studytrail.engine.errors import StudytrailError
from tests.builders import EXAMPLES, SHARED, reading_of

_ODD = [
    b"",
    b"\n",
    b",",
    b"\t",
    b'"',
    b"\0",
    b"\xff",
    b"-",
    b"1e999",
    b"nan",
    b"9" * 25,
    b"{",
    b"]",
    b"null",
    b"[]",
    b" ",
    b"0000-00-00",
    b"\r",
]
_KIT = (
    b'{"studytrail":1,"time":"2026-03-02T09:00:00Z","action":"snapshot","status":0,"changed":{"a.py":"x"},"files":{"a.py":1}}\n'
    * 3
)
FILES = {"kit.jsonl": _KIT} | {
    f"{path.parent.name}-{path.name}": path.read_bytes()[:30_000]
    for path in (*EXAMPLES, *sorted(SHARED.glob("samples/*/**/*.*")))
    if path.is_file()
}


def damaged(content, seed):
    chance, content = random.Random(seed), bytearray(content)
    for _ in range(chance.choice([1, 2, 8])):
        at = chance.randrange(min(len(content), chance.choice([300, 3000, 30_000])) + 1)
        content[at : at + chance.choice([0, 1, 3, 10, 200, 10**6])] = chance.choice(_ODD)
    return bytes(content)


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused(name):
    for seed in range(2):
        with contextlib.suppress(StudytrailError):
            assert reading_of(damaged(FILES[name], f"{name}{seed}"), name, student="a").tables


@pytest.mark.parametrize(
    ("name", "seed"),
    [("moodle_gradebook-one_student_real_cols.csv", 0), ("moodle_log-en_bom_minutes.csv", 6)],
)
def test_what_fuzzing_once_found(name, seed):
    if name not in FILES:
        pytest.skip("the samples in ../shared are not here")
    with contextlib.suppress(StudytrailError):
        assert reading_of(damaged(FILES[name], f"{name}{seed}"), name, student="a").tables
