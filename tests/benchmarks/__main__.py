"""`python -m tests.benchmarks [NAME...]` runs the named benchmarks, or all of them."""

import importlib
import sys
import tempfile
from pathlib import Path

BENCHMARKS = (
    "pages",
    "moodle",
    "tasks",
    "planning",
    "essays",
    "gaze",
    "recorder",
    "support",
    "recommending",
    "scale",
)

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"Choose from: {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(f"tests.benchmarks.{name}").run(Path(folder))
