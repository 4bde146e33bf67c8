"""Files that are read together."""

from .files.sources import Source
from .history_archives import histories_alone
from .platforms.collected import bundled_submissions
from .platforms.progsnap import bundled_data_sets
from .platforms.texts import bundled_essays


def bundled(sources: list[Source], phase: str | None = None) -> list[Source]:
    sources = histories_alone(sources)
    return bundled_essays(bundled_data_sets(sources if phase else bundled_submissions(sources)), phase)
