"""Files that are read together."""

from studytrail.engine.readers.files.sources import Source
from studytrail.engine.readers.history_archives import histories_alone
from studytrail.engine.readers.platforms.collected import bundled_submissions
from studytrail.engine.readers.platforms.progsnap import bundled_data_sets
from studytrail.engine.readers.platforms.texts import bundled_essays


def bundled(sources: list[Source], phase: str | None = None) -> list[Source]:
    sources = histories_alone(sources)
    return bundled_essays(bundled_data_sets(sources if phase else bundled_submissions(sources)), phase)
