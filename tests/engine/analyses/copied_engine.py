"""A copy of the engine that a test can edit, and run in a process of its own."""

import os
import shutil
import subprocess
import sys

from tests.builders import PROJECT

_OPENING = "import sys; from studytrail.engine.api import Course; course = Course('Course', sys.argv[1])\n"


class CopiedEngine:
    def __init__(self, folder):
        self._root = folder / "copy"
        self.path = self._root / "studytrail" / "engine"
        shutil.copytree(PROJECT / "engine", self.path)
        (self.path.parent / "__init__.py").touch()

    def edit(self, name, old, new):
        file = self.path / name
        text = file.read_text(encoding="utf-8")
        assert text.count(old) == 1
        file.write_text(text.replace(old, new), encoding="utf-8")

    def output(self, code, course):
        """What `code` prints. It has the `course`."""
        command = [sys.executable, "-c", _OPENING + code, str(course.store)]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONPATH": str(self._root)}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
