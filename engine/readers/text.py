"""A source's bytes as UTF-8."""

import codecs
from collections.abc import Iterator

import chardet

from studytrail.engine.errors import BadFileError
from studytrail.engine.readers import limits
from studytrail.engine.readers.sources import Source

_SAMPLE_BYTES = 16 * limits.MEGABYTE


def utf8_chunks(source: Source) -> Iterator[bytes]:
    encoding = chardet.detect(source.head(_SAMPLE_BYTES), max_bytes=_SAMPLE_BYTES)["encoding"]
    if encoding is None:
        raise BadFileError(f"{source.name} is not a table or text. Export it as CSV or as a workbook.")
    try:
        for text in codecs.iterdecode(source.chunks(), "utf-8" if encoding == "ascii" else encoding):
            yield text.encode()
    except UnicodeError as error:
        raise BadFileError(f'{source.name} mixes character sets. Save it again as "CSV UTF-8".') from error
