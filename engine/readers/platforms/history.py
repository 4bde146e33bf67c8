"""Browser histories: Google Takeout, Safari, and the tables that browsers and their add-ons write."""

import pandas as pd

from studytrail.engine.errors import UnusableFileError
from studytrail.engine.readers.drafts import Draft
from studytrail.engine.readers.layouts import Found, Layout, Sheet
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.readers.platforms.people import ACTOR
from studytrail.engine.readers.records import RecordLayout

_NAME = "a browser history"
_HAS_SEARCHES = r"(?i).*(search|chrome|youtube|scholar|búsqueda|suche|recherche|pesquisa|ricerca).*"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    cells = sheet.known()
    if {"day", "time"} <= sheet.found.keys() and sheet.text("time").str.fullmatch(r"\d\d?:[^/-]*").any():
        cells["time"] = sheet.text("day") + " " + sheet.text("time")
    elif "time" not in sheet.found:
        cells["time"] = cells.day
    return [sheet.draft("history", cells)]


def _by_content(top: pd.DataFrame) -> tuple[int, Found] | None:
    """A table with no header: a column of addresses, one of times, and perhaps one of titles."""

    def column(pattern: str) -> int | None:
        return next((at for at, cells in top.items() if cells.str.match(pattern).mean() > 0.6), None)

    url, time = column(r"[a-z-]+://"), column(r"[\d/.-]{6,10},?[ T]\d\d?:\d\d|\d{10,17}$")
    if url is None or time is None:
        return None
    first = top[url].str.match(r"[a-z-]+:").idxmax()
    titles = [at for at in top if at not in (url, time) and top[at].str.contains(r"[^\W\d]{3}").mean() > 0.5]
    return first - 1, {"url": url, "time": time} | ({"title": titles[0]} if titles else {})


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
    Layout("Google's My Activity", {}, (), _my_activity),
    {"url": "titleUrl", "title": "title", "time": "time", "product": "products|header"},
    ("title", "time", "product"),
)
