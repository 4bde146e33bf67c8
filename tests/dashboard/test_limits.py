"""Input past the limits is refused by a process that has little memory and time."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest

_CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from studytrail.dashboard.cli import main
main()
"""


def many_entries():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for number in range(20_001):
            archive.writestr(f"{number}.csv", "")
    return buffer.getvalue()


def bomb(start, filling):
    return gzip.compress(start) + gzip.compress(filling * (2**24 // len(filling))) * 270


CASES = {
    "rows": (lambda: bomb(b"student,time,action\n", b"a,2026-03-02,view\n"), "4 GB"),
    "one line": (lambda: bomb(b"student,phase,text\na,pre,", b"x"), "4 GB"),
    "entries": (many_entries, "20,000"),
    "nesting": (lambda: b"[" * 10**6, "100 levels"),
    "cell": (lambda: b"student,phase,text\na,pre," + b"x" * 2**26, "1 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
@pytest.mark.parametrize("name", CASES)
def test_too_much_is_refused_in_plain_words(tmp_path, name):
    make, limit = CASES[name]
    (tmp_path / "file").write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", _CAPPED, "import", tmp_path / "file", "--course", "C"],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and limit in done.stderr, done.stderr
