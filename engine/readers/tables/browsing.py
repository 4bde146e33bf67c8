"""What is kept of a browser history: searches, the pages opened from them, and the course's own sites."""

import datetime as dt
import re
from dataclasses import dataclass

import pandas as pd

from ...errors import UnusableFileError
from ...model.options import ReadOptions
from ...model.timezones import on_wall_clock
from ...privacy.safe_sites import SiteRules, Standing, pages_by_site
from ...text import urls
from ...text.wording import counted
from .drafts import Draft

# A history does not say where a visit came from. The first page after the results counts if it comes
# soon; a later one only if it also shares a word with the search.
_FIRST_PAGE_SECONDS = 180
_RELATED_PAGE_SECONDS = 1800
_NOT_BY_LINK = re.compile(r"(?i)typed|bookmark|top ?_?level|generated|keyword|start")
_NOT_A_VISIT = re.compile(r"(?i)reload|frame|embed")
_COMMON = {"with", "what", "from", "does", "that", "this", "your", "when", "where", "have", "best", "free"}
_COLUMNS = ["at", "action", "text", "url", "title"]


class NothingKeptError(UnusableFileError):
    """A history leaves nothing, though with other dates or sites it might. `span` is its first and last day."""

    def __init__(self, message: str, options: ReadOptions, span: tuple[dt.date, dt.date]) -> None:
        super().__init__(message)
        self.options = options
        self.span = span


@dataclass
class _Step:
    """A search, or a page with all that the history says of it. `at` is its row."""

    at: int
    action: str
    text: str = ""
    url: str = ""
    title: str = ""


def kept_of_history(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    """The rows to keep, as activity and in time order."""
    day = on_wall_clock(rows.time, rows.time_is_date, options.zone).dt.normalize()
    within = day.between(pd.Timestamp(options.since or "1970"), pd.Timestamp(options.until or "2200"))
    visits = _in_order(rows[draft.kept & within & rows.url.notna()])
    steps = [step for _, own in visits.groupby("who", observed=True) for step in _steps(own)]
    kept, unknown = _safe(steps, SiteRules(options))
    activity = pd.DataFrame(map(vars, kept), columns=_COLUMNS)
    activity = activity.set_index("at").astype("str").replace({"": None})

    days = day[draft.kept]
    if activity.empty and len(days):
        raise _nothing_kept(draft.name, options, days)
    draft.skip(~rows.index.isin(activity.index))
    draft.other_sites = pages_by_site(unknown)
    draft.notes += _notes(activity, len(days), int((~within[days.index]).sum()), options)
    return rows.filter(["who", "time", "time_is_date", "time_as_written"]).loc[activity.index].join(activity)


def _in_order(visits: pd.DataFrame) -> pd.DataFrame:
    visits = visits.reindex(columns=[*visits.columns.union(["title", "transition"])])
    visits = visits.astype(dict.fromkeys(("url", "title", "transition"), "str"))
    visits = visits.fillna({"title": "", "transition": ""})
    # Histories are mostly newest first, and times often tie.
    gaps = visits.time.diff().dt.total_seconds()
    if (gaps < 0).sum() > (gaps > 0).sum():
        visits = visits[::-1]
    return visits.sort_values("time", kind="stable")


def _steps(visits: pd.DataFrame) -> list[_Step]:
    """One student's visits. A page is a click if it was opened from a search, and otherwise a view."""
    steps = []
    search = ""
    shown = None
    is_first = False
    last_click = None
    for at, time, url, title, transition in visits[["time", "url", "title", "transition"]].itertuples():
        if words := urls.search_words(url):
            # Paging, reloading and going back all show the same search again.
            if words != search:
                steps.append(_Step(at, "query", words))
            search = words
            shown = time
            is_first = True
            last_click = None
            continue
        target = urls.result_target(url)
        if _NOT_A_VISIT.search(transition) or (urls.is_redirect(url) and not target):
            continue
        page = urls.cleaned(target or url)
        if _NOT_BY_LINK.search(transition):
            shown = None
        waited = (time - shown).total_seconds() if shown else float("inf")
        from_search = (is_first and waited <= _FIRST_PAGE_SECONDS) or (
            waited <= _RELATED_PAGE_SECONDS and bool(target or _shares_a_word(search, f"{title} {page}"))
        )
        is_first = False
        if last_click and page == urls.cleaned(last_click.url):
            # A redirect has no title, and the page that it leads to has.
            last_click.title = last_click.title or title
        elif page and from_search:
            last_click = _Step(at, "click", url=target or url, title=title)
            steps.append(last_click)
        elif page:
            steps.append(_Step(at, "view", url=target or url, title=title))
    return steps


def _safe(steps: list[_Step], rules: SiteRules) -> tuple[list[_Step], list[str]]:
    """The steps as they may be stored, and the opened pages whose sites are the teacher's to choose."""
    kept = []
    unknown = []
    for step in steps:
        if step.action == "query":
            kept.append(step)
            continue
        standing = rules.standing(step.url, step.title)
        whole = _Step(step.at, step.action, url=urls.cleaned(step.url), title=step.title)
        if standing is Standing.COURSE:
            kept.append(whole)
        elif step.action == "click":
            kept.append(whole if rules.keeps(standing, step.url) else _Step(step.at, "click"))
            if standing is Standing.UNKNOWN:
                unknown.append(step.url)
    return kept, unknown


def _shares_a_word(search: str, text: str) -> bool:
    text = text.casefold()
    return any(word in text for word in re.findall(r"\w{4,}", search.casefold()) if word not in _COMMON)


def _notes(activity: pd.DataFrame, entries: int, outside: int, options: ReadOptions) -> list[str]:
    """Counts alone, since a receipt may be printed or logged."""
    notes = []
    if unnamed := ((activity.action == "click") & activity.url.isna()).sum():
        notes.append(
            f"Only the time is kept of {counted(unnamed, 'opened page')}, on sites that are not known to be safe. "
            "To keep a site's addresses and titles, tick it on the upload page or name it with --keep-site."
        )
    if others := entries - len(activity):
        notes.append(
            f"{counted(others, 'other entry', 'other entries')} of the history will not be stored: only "
            "searches, the pages opened from them and the course's own sites are, within the dates chosen."
        )
    if outside:
        notes.append(f"Outside those dates: {counted(outside, 'entry', 'entries')}. {_dates(options)}")
    return notes


def _nothing_kept(name: str, options: ReadOptions, days: pd.Series) -> NothingKeptError:
    first = days.min().date()
    last = days.max().date()
    message = (
        f"{name} has nothing to import. It is a browser history from {first} to {last}, of which only searches, "
        "the pages opened from them and the course's own sites (--site) are kept."
    )
    if options.since or options.until:
        message += f" {_dates(options)}"
    return NothingKeptError(message, options, (first, last))


def _dates(options: ReadOptions) -> str:
    since = f" from {options.since}" if options.since else ""
    until = f" up to {options.until}" if options.until else ""
    return (
        f"The dates last chosen for this course's histories are{since}{until}. "
        "Choose others on the upload page, or with --since and --until."
    )
