"""What is kept of a browser history: searches, the pages opened from them, and the course's own sites."""

import re
from collections.abc import Iterator

import pandas as pd

from studytrail.engine.clock import on_wall_clock
from studytrail.engine.readers import urls
from studytrail.engine.readers.drafts import Draft
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.wording import counted

# A history does not say where a visit came from. The first page after the results counts if it comes
# soon; a later one only if it also shares a word with the search.
_FIRST_PAGE_SECONDS, _RELATED_PAGE_SECONDS = 180, 1800
_NOT_BY_LINK = re.compile(r"(?i)typed|bookmark|top ?_?level|generated|keyword|start")
_NOT_A_VISIT = re.compile(r"(?i)reload|frame|embed")
_COMMON = {"with", "what", "from", "does", "that", "this", "your", "when", "where", "have", "best", "free"}
_COLUMNS = ["at", "action", "text", "url", "title"]


def kept_of_history(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    """The rows to keep, as activity and in time order."""
    day = on_wall_clock(rows.time, rows.time_is_date, options.timezone or "UTC").dt.normalize()
    within = day.between(pd.Timestamp(options.since or "1970"), pd.Timestamp(options.until or "2200"))
    visits = rows[draft.kept & within & rows.url.notna()].reindex(
        columns=[*rows.columns.union(["title", "transition"])]
    )
    visits = visits.astype(dict.fromkeys(("url", "title", "transition"), "str")).fillna(
        {"title": "", "transition": ""}
    )
    # Histories are mostly newest first, and times often tie.
    steps = visits.time.diff().dt.total_seconds()
    visits = (visits[::-1] if (steps < 0).sum() > (steps > 0).sum() else visits).sort_values(
        "time", kind="stable"
    )
    kept = [row for _, own in visits.groupby("who", observed=True) for row in _kept(own, options)]
    activity = pd.DataFrame(kept, columns=_COLUMNS).set_index("at").astype("str").replace({"": None})

    seen = int(draft.kept.sum())
    draft.skip(~rows.index.isin(activity.index))
    draft.notes.append(
        f"{counted(seen - len(activity), 'other entry', 'other entries')} of the history will not be "
        "stored: only searches, "
        "the pages opened from them and the course's own sites are, within the dates chosen."
    )
    return rows[["who", "time", "time_is_date"]].loc[activity.index].join(activity)


def _kept(visits: pd.DataFrame, options: ReadOptions) -> Iterator[tuple[int, str, str, str, str]]:
    sites = tuple(f".{urls.host_of(site)}" for site in options.sites or ())
    course_urls = {urls.cleaned(url) for url in options.course_urls}
    search, shown, is_first, last_page = "", None, False, ""
    for at, time, url, title, transition in visits[["time", "url", "title", "transition"]].itertuples():
        if words := urls.search_words(url):
            # Paging, reloading and going back all show the same search again.
            if words != search:
                yield at, "query", words, "", ""
            search, shown, is_first, last_page = words, time, True, ""
            continue
        if _NOT_A_VISIT.search(transition):
            continue
        target = urls.result_target(url)
        page = urls.cleaned(target or url)
        if _NOT_BY_LINK.search(transition):
            shown = None
        waited = (time - shown).total_seconds() if shown else float("inf")
        from_search = (is_first and waited <= _FIRST_PAGE_SECONDS) or (
            waited <= _RELATED_PAGE_SECONDS and bool(target or _shares_a_word(search, f"{title} {page}"))
        )
        is_first = False
        if not page or page == last_page:
            continue
        if from_search and not urls.is_private(page):
            yield at, "click", "", page, title
            last_page = page
        elif page in course_urls or (f".{urls.host_of(page)}".endswith(sites) and not urls.is_private(page)):
            yield at, "view", "", page, title


def _shares_a_word(search: str, text: str) -> bool:
    text = text.casefold()
    return any(word in text for word in re.findall(r"\w{4,}", search.casefold()) if word not in _COMMON)
