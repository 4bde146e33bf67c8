"""Files to read, from a path or an upload, with their compression taken off."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

import xxhash

from ...errors import BadFileError
from . import limits

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_DAMAGE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)


@dataclass(frozen=True, eq=False)
class Source:
    """A file that can be read more than once, without being held in memory or copied to disk.

    `companions` are the other files of a data set that is read as one. `unread_beside` counts the files
    that are not read because they share an archive with this history.
    """

    name: str
    open: Opener
    is_workbook: bool = False
    in_archive: bool = False
    is_essays: bool = False
    companions: tuple["Source", ...] = ()
    unread_beside: int = 0

    @property
    def archive(self) -> str | None:
        return self.name.partition("/")[0] if self.in_archive else None

    def chunks(self) -> Iterator[bytes]:
        """The bytes, counted as they come because an archive can lie about its size."""
        size = 0
        with _damage_reported(self.name), self.open() as stream:
            while chunk := stream.read(2 * limits.MEGABYTE):
                size += len(chunk)
                _check_size(self.name, size)
                yield chunk

    def head(self, size: int) -> bytes:
        with _damage_reported(self.name), self.open() as stream:
            return stream.read(size)

    @cached_property
    def digest(self) -> str:
        digest = xxhash.xxh3_128()
        for source in (self, *self.companions):
            for chunk in source.chunks():
                digest.update(chunk)
        return digest.hexdigest()


def from_path(path: Path) -> list[Source]:
    if path.is_dir():
        raise BadFileError(f"{path} is a folder. Name the files in it, or zip it.")
    with _damage_reported(str(path)):
        _check_size(path.name, path.stat().st_size)
    return _unpacked(Source(path.name, lambda: path.open("rb")))


def from_bytes(name: str, content: bytes) -> list[Source]:
    return _unpacked(Source(name, lambda: io.BytesIO(content)))


def _unpacked(source: Source) -> list[Source]:
    signature = source.head(4)
    if signature.startswith(_GZIP):
        return [replace(source, open=partial(_gunzipped, source))]
    if signature != _ZIP:
        return [replace(source, is_workbook=signature == _OLD_EXCEL)]
    with _damage_reported(source.name), source.open() as stream, zipfile.ZipFile(stream) as archive:
        entries = archive.infolist()
    if len(entries) > limits.ARCHIVE_ENTRIES:
        raise BadFileError(f"{source.name} holds more than {limits.ARCHIVE_ENTRIES:,} files. Split it.")
    _check_size(source.name, sum(entry.file_size for entry in entries))
    if any(entry.flag_bits & 1 for entry in entries):
        raise BadFileError(f"{source.name} is protected by a password. Unzip it, and upload its files.")
    if _WORKBOOK_PARTS & {entry.filename for entry in entries}:
        return [replace(source, is_workbook=True)]
    # A document is a zip too, and so may a zip's member be. Neither is unpacked: nesting hides any size.
    is_document = any(entry.filename == "[Content_Types].xml" for entry in entries)
    return [source] if is_document or source.in_archive else _members(source)


def _members(source: Source) -> list[Source]:
    # Opened once for all members: reading the directory for each would be quadratic.
    archive = zipfile.ZipFile(io.BytesIO(b"".join(source.chunks())))
    members = [
        Source(f"{source.name}/{entry.filename}", partial(archive.open, entry), in_archive=True)
        for entry in archive.infolist()
        if not entry.is_dir() and not _is_clutter(entry.filename)
    ]
    if not members:
        raise BadFileError(f"{source.name} is an empty archive.")
    return [inner for member in members for inner in _unpacked(member)]


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "__MACOSX", "~$")) or part == "Thumbs.db" for part in parts)


@contextmanager
def _gunzipped(source: Source) -> Iterator[IO[bytes]]:
    with source.open() as stream, gzip.GzipFile(fileobj=stream) as plain:
        yield cast(IO[bytes], plain)


def _check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadFileError(f"{name} is, or unpacks to, more than 4 GB. Export a shorter period at a time.")


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise BadFileError(f"There is no file called {name}. Check the path.") from None
    except PermissionError:
        raise BadFileError(f"{name} cannot be opened. Close it in other programs, and try again.") from None
    except _DAMAGE as error:
        raise BadFileError(f"{name} is damaged or cut short ({error}). Download it again.") from error
