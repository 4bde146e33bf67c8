"""What the code recorder adds to a command, in a project of 200 files."""

import subprocess
import sys
import timeit

from studytrail.engine.collectors import snapshot
from tests.benchmarks.courses import show
from tests.builders import PROJECT


def run(folder):
    for number, file in enumerate(sorted(PROJECT.glob("[de]*/**/*.py"))[:200]):
        (folder / f"{number}.py").write_bytes(file.read_bytes())
    command = [sys.executable, "-c", "pass"]

    def best(*recorder, before=lambda: None):
        return min(
            timeit.repeat(
                lambda: subprocess.run([*recorder, *command], cwd=folder, check=True),
                before,
                number=1,
                repeat=5,
            )
        )

    recorder = (sys.executable, snapshot.__file__, "--")
    first = best(*recorder, before=lambda: (folder / snapshot.LOG).unlink(missing_ok=True))
    show(
        "Added, in ms",
        {"first run": [(first - best()) * 1000], "later runs": [(best(*recorder) - best()) * 1000]},
        0,
    )
