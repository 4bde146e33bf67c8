"""A source's bytes as text."""

import codecs
from collections.abc import Iterator

import chardet

from ...errors import BadFileError, UnusableFileError
from . import limits
from .sources import Source

_SAMPLE_BYTES = 4 * limits.MEGABYTE


def utf8_chunks(source: Source) -> Iterator[bytes]:
    encoding = _encoding(source)
    return source.chunks() if encoding == "utf-8" else map(str.encode, _decoded(source, encoding))


def whole_text(source: Source) -> str:
    return "".join(_decoded(source, _encoding(source)))


def mixed_character_sets(name: str) -> BadFileError:
    return BadFileError(f'{name} mixes character sets. Save it again as "CSV UTF-8".')


def _decoded(source: Source, encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(source.chunks(), encoding)
    except UnicodeError as error:
        raise mixed_character_sets(source.name) from error


def opening_text(source: Source, size: int = 4096) -> str:
    return source.head(size).decode(_encoding(source), "ignore")


def _encoding(source: Source) -> str:
    encoding = chardet.detect(source.head(_SAMPLE_BYTES), max_bytes=_SAMPLE_BYTES)["encoding"]
    if encoding is None:
        raise UnusableFileError(f"{source.name} is not a table or text. Export it as CSV or as a workbook.")
    return "utf-8" if encoding == "ascii" else encoding
