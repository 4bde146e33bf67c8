"""Browser histories: Google Takeout, Safari, and the tables that browsers and their add-ons write."""

import re
from dataclasses import replace
from functools import partial

import pandas as pd

from ...errors import UnknownLayoutError, UnusableFileError
from ...model.formats import HISTORY_LAYOUTS
from ...model.options import ColumnMap, ReadOptions
from ...text import urls
from ..files.grids import Grid
from ..files.records import RecordLayout
from ..files.sources import Source
from ..tables.drafts import Draft
from ..tables.history_signs import ADDRESS, JSON_KEYS, TIME_OF_DAY, is_browsing, is_history_text
from ..tables.layouts import Found, Layout, Sheet, plain
from ..tables.recognition import likely_header, recognise, top_rows
from .people import ACTOR

_NAME, _MY_ACTIVITY = HISTORY_LAYOUTS

_USUAL_TIME = r"[\d/.-]{6,10},?[ T]\d\d?:\d\d|\d{10,17}$"
_ANY_TIME = r".{0,30}\d{4}.{0,12}\d:\d\d.{0,20}$|\d{10,18}([.,]\d+)?$|\d+[/.-]\d+[/.-]\d+([ ,T].{0,20})?$"
_BROWSERS_HEADING = re.compile(
    r"(visit|typed) ?count|(page )?transition( type)?|last ?visit.*|navigated ?to ?url"
)
_ACTION = r"(?i)(query|search|result|click|view|snapshot)$"
_WHO = {"student", "name", "email"}
_MOST_LOOKED_AT = 20_000
_FEW_SITES = 2
_HAS_SEARCHES = r"(?i).*(search|chrome|youtube|scholar|búsqueda|suche|recherche|pesquisa|ricerca).*"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    cells = sheet.known()
    if {"day", "time"} <= sheet.found.keys() and sheet.text("time").str.fullmatch(r"\d\d?:[^/-]*").any():
        cells["time"] = sheet.text("day") + " " + sheet.text("time")
    elif "time" not in sheet.found:
        cells["time"] = cells.day
    return [sheet.draft("history", cells)]


def _columns_like(top: pd.DataFrame, pattern: str) -> list[int]:
    """The columns in which most cells match, the first apart: it may be a heading."""
    filled = {at: cells[cells != ""] for at, cells in top.items()}
    return [at for at, cells in filled.items() if cells.iloc[1:].str.match(pattern).mean() > 0.6]


def _by_content(top: pd.DataFrame) -> tuple[int, Found] | None:
    """A table with no header: a column of addresses, one of times, and perhaps one of titles."""

    def column(pattern: str) -> int | None:
        return next((at for at, cells in top.items() if cells.str.match(pattern).mean() > 0.6), None)

    url = column(r"[a-z-]+://")
    time = column(_USUAL_TIME)
    return None if url is None or time is None else _found(top, url, time)


def _by_any_time(url: int, top: pd.DataFrame) -> tuple[int, Found]:
    """For a table that is known to be a history, whose times may be spelled in any way."""
    times = [at for at in _columns_like(top, _ANY_TIME) if at != url]
    timed = [at for at in times if at in _columns_like(top, TIME_OF_DAY)]
    return _found(top, url, next(iter(timed + times), None))


def _found(top: pd.DataFrame, url: int, time: int | None) -> tuple[int, Found]:
    first = top[url].str.match(r"[a-z-]+:").idxmax()
    found = {"url": url}
    if time is not None:
        found["time"] = time
    titles = [at for at in top if at not in (url, time) and top[at].str.contains(r"[^\W\d]{3}").mean() > 0.5]
    if titles:
        found["title"] = titles[0]
    return first - 1, found


def browsing_column(grid: Grid, column_map: ColumnMap | None = None) -> int | None:
    """The column of addresses, if they show the table to be a history. A log that says what was done is none."""
    top = top_rows(grid)
    columns = _columns_like(top, ADDRESS)
    if not columns or _columns_like(top, _ACTION) or (column_map and column_map.holds == "activity"):
        return None
    timed = bool(set(_columns_like(top, TIME_OF_DAY)) - set(columns))
    is_from_a_browser = any(_BROWSERS_HEADING.fullmatch(plain(heading)) for heading in likely_header(top))
    as_visits = column_map is not None and column_map.holds == "views"
    is_one_persons = column_map is not None and not _WHO & dict(column_map.headings).keys()
    for at in columns:
        addresses = [url for url in grid.cells[at].cat.categories[:_MOST_LOOKED_AT] if re.match(ADDRESS, url)]
        if is_browsing(addresses, timed=timed):
            return at
        # A platform's own log stays on a site or two, and never goes to anyone's mail or bank.
        roams = len(set(map(urls.host_of, addresses))) > _FEW_SITES
        if roams and (
            is_from_a_browser or (as_visits and (is_one_persons or any(map(urls.is_private, addresses))))
        ):
            return at
    return None


def is_history_table(grid: Grid) -> bool:
    if browsing_column(grid) is not None:
        return True
    top = top_rows(grid)
    seen = _by_content(top)
    if seen is None:
        return False
    _, found = seen
    # With no search in it, only its having nothing but addresses, times and titles gives it away.
    return len(top.columns) == len(found) and not _names_people(top)


def _names_people(top: pd.DataFrame) -> bool:
    return bool(TABLE.find([plain(heading) for heading in likely_header(top)]).keys() & ACTOR.keys())


def refuse_broken_history(grid: Grid) -> None:
    """The first rows of an unknown table are shown to the teacher, which those of a history must not be."""
    top = top_rows(grid)
    text = "\n".join(top.to_numpy().ravel())
    if JSON_KEYS.search(text) or (is_history_text(text) and not _columns_like(top, _ACTION)):
        raise UnusableFileError(
            f"{grid.name} looks like a browser history, but is neither a table of visits nor JSON. "
            "Export it again, and upload it unchanged."
        ) from None


def history_sheet(grid: Grid, source: Source, url: int, column_map: ColumnMap | None) -> Sheet:
    """A table that `browsing_column` has found out. Of the teacher's map, only who and when are taken."""
    mapped = {
        name: re.escape(plain(heading))
        for name, heading in (column_map.headings if column_map else ())
        if name in (*_WHO, "time")
    }
    layout = replace(TABLE, columns={**TABLE.columns, **mapped}, by_content=partial(_by_any_time, url))
    try:
        return recognise(grid, source, [[layout]], [])
    except UnknownLayoutError:
        raise UnusableFileError(
            f"{grid.name} looks like a browser history, but has no column of times, so it is not read. "
            "Export it again, with the time of each visit."
        ) from None


def _my_activity(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    """Every Google product saves a file called MyActivity.json, and few of them hold searches."""
    products = sheet.text("product")
    wanted = products.str.fullmatch(_HAS_SEARCHES)
    if not wanted.any():
        raise UnusableFileError(
            f"{sheet.name} is Google's activity for {products.iloc[0] or 'another product'}, not for Search. "
            'In Takeout, choose "My Activity" and include Search or Chrome.'
        )
    cells = sheet.only(wanted).known()
    # "Visited" is Google's word, not the page's.
    return [
        sheet.draft("history", cells.assign(title=cells.title.astype("str").str.removeprefix("Visited ")))
    ]


TABLE = Layout(
    _NAME,
    {
        **ACTOR,
        "url": "url|navigated ?to ?url|link|address|page url",
        "title": "(page ?)?title",
        "time": (
            r"(last )?visit(ed)? ?(on|at|time|date)( \(.*\))?|date ?(and |/)?time|timestamp|lastvisittime|time usec",
            "time",
        ),
        "day": "date",
        "transition": "(page )?transition( type)?|visit type",
    },
    ("url", "time|day"),
    _translate,
    by_content=_by_content,
)
VISITS = RecordLayout(
    Layout(_NAME, {}, (), _translate),
    {
        "url": "url",
        "title": "title",
        "time": "time_usec|visitTime|lastVisitTime",
        "transition": "page_transition|transition",
    },
    ("url", "time"),
)
MY_ACTIVITY = RecordLayout(
    Layout(_MY_ACTIVITY, {}, (), _my_activity),
    {"url": "titleUrl", "title": "title", "time": "time", "product": "products|header"},
    ("title", "time", "product"),
)
