"""A file once it has been read: typed rows in our own formats, ready to store."""

from dataclasses import dataclass

import pandas as pd

from .options import ReadOptions


@dataclass(frozen=True)
class ParsedTable:
    kind: str
    rows: pd.DataFrame
    people: pd.DataFrame
    rejected: pd.DataFrame
    notes: list[str]
    used_zone: bool
    from_history: bool
    other_sites: pd.Series


@dataclass(frozen=True)
class ParsedFile:
    """All that one file holds, ready to store."""

    name: str
    digest: str
    layout: str
    options: ReadOptions
    tables: list[ParsedTable]
    notes: list[str]
    rejected: pd.DataFrame

    @property
    def named_by_file(self) -> bool:
        """Whether it holds one assessment, whose name the file itself does not give."""
        names = {
            name for table in self.tables if table.kind == "scores" for name in table.rows.assessment.unique()
        }
        return len(names) == 1 and (
            self.options.assessment in names or str(*names) in self.name.replace("_", " ")
        )

    @property
    def is_history(self) -> bool:
        return any(table.from_history for table in self.tables)

    @property
    def other_sites(self) -> pd.Series:
        """Of a history, the pages opened on each site that the teacher may tick."""
        pages = pd.concat([table.other_sites for table in self.tables])
        return pages.groupby(level=0, sort=False).sum()
