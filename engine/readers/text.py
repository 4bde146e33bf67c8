"""A source's bytes as text."""

import codecs
from collections.abc import Iterator

import chardet

from studytrail.engine.errors import BadFileError, UnusableFileError
from studytrail.engine.readers import limits
from studytrail.engine.readers.sources import Source

_SAMPLE_BYTES = 16 * limits.MEGABYTE


def text_chunks(source: Source) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(source.chunks(), _encoding(source))
    except UnicodeError as error:
        raise BadFileError(f'{source.name} mixes character sets. Save it again as "CSV UTF-8".') from error


def whole_text(source: Source) -> str:
    return "".join(text_chunks(source))


def opening_text(source: Source) -> str:
    return source.head(4096).decode(_encoding(source), "ignore")


def _encoding(source: Source) -> str:
    encoding = chardet.detect(source.head(_SAMPLE_BYTES), max_bytes=_SAMPLE_BYTES)["encoding"]
    if encoding is None:
        raise UnusableFileError(f"{source.name} is not a table or text. Export it as CSV or as a workbook.")
    return "utf-8" if encoding == "ascii" else encoding
