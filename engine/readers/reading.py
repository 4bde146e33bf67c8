"""The one path from a file to rows."""

from dataclasses import dataclass

import pandas as pd

from studytrail.engine.errors import BadFileError, UnansweredError
from studytrail.engine.readers.grids import read_grids
from studytrail.engine.readers.layouts import recognise
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.readers.own import OWN_LAYOUTS
from studytrail.engine.readers.sources import Source
from studytrail.engine.readers.tidy import Tidy, tidy


@dataclass(frozen=True)
class Reading:
    """All that one file holds, ready to store."""

    name: str
    digest: str
    layout: str
    options: ReadOptions
    tables: list[Tidy]
    notes: list[str]

    @property
    def rejected(self) -> pd.DataFrame:
        return pd.concat([table.rejected for table in self.tables], ignore_index=True)


def read(source: Source, options: ReadOptions) -> Reading:
    sheets, failures = [], []
    for grid in read_grids(source):
        try:
            sheets.append(recognise(grid, OWN_LAYOUTS))
        except UnansweredError:
            raise
        except BadFileError as error:
            failures.append(error)
    if not sheets:
        raise failures[0]
    tables = [tidy(draft, options) for sheet in sheets for draft in sheet.layout.translate(sheet, options)]
    notes = [note for table in tables for note in table.notes] + [f"Left out: {error}" for error in failures]
    layout = ", ".join(dict.fromkeys(sheet.layout.name for sheet in sheets))
    return Reading(source.name, source.digest, layout, options, tables, list(dict.fromkeys(notes)))
