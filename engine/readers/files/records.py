"""JSON and JSON Lines, flattened into the same kind of sheet that a table gives."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...errors import BadFileError, UnusableFileError
from ..tables.drafts import REJECTED_COLUMNS
from ..tables.layouts import Layout, Sheet
from . import limits
from .decoding import whole_text
from .grids import grid_of_rows
from .sources import Source

_WRAPPERS = ("statements", "statement", "data", "Browser History", "history", "events", "trials", "_source")
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_SAMPLE = 200


@dataclass(frozen=True)
class RecordLayout:
    """`paths` says where each column is in a record: keys joined by ".", with "|" between alternatives.

    "*" is any key, and a list stands for its first entry. With `resolves_ids`, an id that is described
    elsewhere in the file stands for that description. A record is in the layout if it has all of `needs`.
    """

    layout: Layout
    paths: Mapping[str, str]
    needs: tuple[str, ...]
    resolves_ids: bool = False

    @cached_property
    def _steps(self) -> list[list[list[str]]]:
        return [[path.split(".") for path in paths.split("|")] for paths in self.paths.values()]

    def row(self, record: object, described: Mapping[str, object]) -> list[str] | None:
        cells = [
            next(filter(None, (_follow(record, path, described) for path in paths)), "")
            for paths in self._steps
        ]
        given = {name for name, cell in zip(self.paths, cells, strict=True) if cell}
        return cells if all(given.intersection(need.split("|")) for need in self.needs) else None


def is_json(head: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', head))


def read_records(source: Source) -> list[Any]:
    return list(_unwrapped(_documents(source)))


def record_sheet(
    source: Source, records: list[Any], layouts: Sequence[RecordLayout]
) -> tuple[Sheet, pd.DataFrame]:
    """The records as a sheet, and the odd ones that are not in its layout."""
    sample = records[:: len(records) // _SAMPLE + 1]
    fitting = [sum(layout.row(record, {}) is not None for record in sample) for layout in layouts]
    if not any(fitting):
        raise UnusableFileError(
            f"{source.name} is JSON, but not xAPI, Caliper or a browser history with anything in it."
        )
    chosen = layouts[int(np.argmax(fitting))]
    described = _descriptions(records) if chosen.resolves_ids else {}
    rows = {}
    odd = []
    for number, record in enumerate(records, 1):
        if cells := chosen.row(record, described):
            rows[number] = cells
        elif not (
            chosen.resolves_ids and isinstance(record, dict) and "type" in record and "action" not in record
        ):
            odd.append((source.name, number, "", "", f"not a whole record of {chosen.layout.name}."))
    table = grid_of_rows(source.name, list(rows.values())).cells.set_axis(list(rows))
    found = {name: at for at, name in enumerate(chosen.paths)}
    headings = [paths.partition("|")[0] for paths in chosen.paths.values()]
    return Sheet(source.name, chosen.layout, headings, found, table, source), pd.DataFrame(
        odd, columns=REJECTED_COLUMNS
    )


def _documents(source: Source) -> list[Any]:
    """One document, or one on each line. A broken line is kept as None, to be listed as odd."""
    text = whole_text(source)
    lines = [line for line in text.split("\n") if line.strip()]
    is_lines = (
        len(lines) > 1
        and sum(line[0] in "{[" and line.rstrip()[-1] in "}]" for line in lines) > len(lines) / 2
    )
    documents = []
    for part in lines if is_lines else [text]:
        check_depth(source.name, part)
        try:
            documents.append(json.loads(part, strict=False, parse_int=str, parse_float=str))
        except json.JSONDecodeError as error:
            if not is_lines:
                raise BadFileError(
                    f"{source.name}, line {error.lineno}: the JSON is broken or cut short ({error.msg}). "
                    "Export it again."
                ) from error
            documents.append(None)
    return documents


def check_depth(name: str, text: str) -> None:
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        marks = np.frombuffer(re.sub(r"[^][{}]+", "", _STRING.sub("", text)).encode(), np.uint8)
        if len(marks) and np.where(np.isin(marks, list(b"[{")), 1, -1).cumsum().max() > limits.JSON_DEPTH:
            raise BadFileError(f"{name} nests more than {limits.JSON_DEPTH} levels deep, as no export does.")


def _unwrapped(value: Any) -> Iterator[object]:
    if isinstance(value, list):
        for entry in value:
            yield from _unwrapped(entry)
    elif key := _wrapper_key(value):
        yield from _unwrapped(value[key])
    else:
        yield value


def _wrapper_key(value: object) -> str | None:
    if not isinstance(value, dict):
        return None
    return next((key for key in _WRAPPERS if isinstance(value.get(key), list | dict)), None)


def _descriptions(records: list[object]) -> dict[str, object]:
    described: dict[str, Any] = {}
    pending = list(records)
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            if isinstance(value.get("id"), str) and len(value) > len(described.get(value["id"]) or ()):
                described[value["id"]] = value
            pending += [inner for inner in value.values() if isinstance(inner, dict)]
    return described


def _follow(value: Any, path: list[str], described: Mapping[str, object]) -> str:
    for key in path:
        if isinstance(value, list):
            value = value[0] if value else None
        if isinstance(value, str):
            value = described.get(value)
        if not isinstance(value, dict):
            return ""
        value = next(iter(value.values()), None) if key == "*" else value.get(key)
    if isinstance(value, list):
        value = " ".join(entry for entry in value if isinstance(entry, str))
    return as_text(value)


def as_text(value: object) -> str:
    # JSON can spell half a character, which no text can hold.
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
