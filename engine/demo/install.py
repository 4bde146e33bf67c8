"""Putting the simulated course in its own store, through the same readers as a teacher's files."""

from collections.abc import Callable
from pathlib import Path

from ..api import Course
from ..importing import saving
from ..importing.batch import Batch
from ..importing.context import context_of
from ..location import demo_store_path
from ..model.options import ReadOptions
from ..readers.files.sources import from_bytes
from .course import simulate
from .eyes import screens
from .syllabus import ZONE

DEMO_COURSE = "Programming 101 (simulated)"


def install_demo(beside: Path, progress: Callable[[str, float], None], teacher: str | None = None) -> Path:
    """Make the demo's store beside the store `beside`, unless it is there already."""
    store = demo_store_path(beside, teacher)
    context = context_of(store, DEMO_COURSE)
    if not context.uploads:
        progress("Simulating a course", 0.0)
        files = {f"{kind}.csv": table.to_csv(index=False).encode() for kind, table in simulate().items()}
        files |= {f"{stimulus}.png": picture for stimulus, picture in screens()[0].items()}
        sources = [source for name, content in files.items() for source in from_bytes(name, content)]
        batch = Batch(sources, ReadOptions(), context.in_zone(ZONE))
        saving.save(store, batch.context, batch.every_file(), simulated=True)
    Course(DEMO_COURSE, store, progress).refresh()
    return store
