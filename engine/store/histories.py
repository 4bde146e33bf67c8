"""The pages that stored browser histories hold, and taking their addresses and titles away."""

from dataclasses import replace

import pandas as pd

from ..model.decisions.outreach import ResourceChoice
from ..model.formats import HISTORY_LAYOUTS
from ..model.options import ReadOptions
from ..privacy.safe_sites import SiteRules, Standing
from ..text import urls
from . import decisions
from .connection import Connection, select

# The `site` of mail, sign-in and account pages, which nobody can tick.
NEVER_KEPT = ""


def stored_sites(connection: Connection, course: int) -> pd.DataFrame:
    """The sites that are not known to be safe: `site`, its `pages`, and how many are `unchosen`. The most first."""
    return _by_site(doubtful_pages(connection, course))


def unchosen_sites(connection: Connection, course: int) -> pd.DataFrame:
    """Those that nobody has ticked. It is quick once the teacher has chosen, so any page may ask."""
    histories = _histories(connection, course)
    unchosen = {upload: options for upload, options in histories.items() if options.keep_sites is None}
    return _by_site(_doubtful_pages(connection, course, unchosen))


def doubtful_pages(connection: Connection, course: int) -> pd.DataFrame:
    """rowid, action, url, site and `unchosen`, of each page that is not known to be safe."""
    return _doubtful_pages(connection, course, _histories(connection, course))


def strip_pages(connection: Connection, course: int, pages: pd.DataFrame) -> None:
    """Leave of some `doubtful_pages` what an import would: a click's time, and nothing of any other visit."""
    rowids = pages.rowid.tolist()
    connection.execute("DELETE FROM activity WHERE rowid IN ? AND action <> 'click'", [rowids])
    connection.execute("UPDATE activity SET url = NULL, title = NULL WHERE rowid IN ?", [rowids])
    # The teacher may have pinned or blocked a page, by its address.
    sql = "SELECT DISTINCT url FROM activity WHERE course = ? AND url IN ?"
    kept = {url for (url,) in connection.execute(sql, [course, pages.url.tolist()]).fetchall()}
    gone = set(pages.url) - kept
    choices = decisions.load(connection, course, ResourceChoice)
    decisions.delete(connection, course, [made for made in choices if made.decision.resource in gone])


def save_choice(connection: Connection, course: int, sites: tuple[str, ...]) -> None:
    """As if every history had been uploaded with these sites ticked. The next one starts from them too."""
    histories = _histories(connection, course)
    _save_options(
        connection, course, {upload: replace(one, keep_sites=sites) for upload, one in histories.items()}
    )


def numbers(connection: Connection, course: int) -> list[int]:
    """Of the uploads that are histories."""
    return list(_histories(connection, course))


def choices(connection: Connection, course: int) -> dict[str, tuple[str, ...]]:
    """The ticked sites of each history that has been given a choice, by the digest of its file."""
    digests = _digests(connection, course)
    histories = _histories(connection, course)
    return {
        digests[upload]: one.keep_sites for upload, one in histories.items() if one.keep_sites is not None
    }


def repeat_choices(connection: Connection, course: int, chosen: dict[str, tuple[str, ...]]) -> int:
    """Make another store's `choices` here too. Gives how many pages lost their address."""
    digests = _digests(connection, course)
    histories = {
        upload: replace(options, keep_sites=chosen[digests[upload]])
        for upload, options in _histories(connection, course).items()
        if digests[upload] in chosen
    }
    pages = _doubtful_pages(connection, course, histories)
    strip_pages(connection, course, pages[pages.unchosen])
    _save_options(connection, course, histories)
    return int(pages.unchosen.sum())


def _digests(connection: Connection, course: int) -> dict[int, str]:
    return dict(
        connection.execute("SELECT upload, digest FROM uploads WHERE course = ?", [course]).fetchall()
    )


def _save_options(connection: Connection, course: int, histories: dict[int, ReadOptions]) -> None:
    for upload, options in histories.items():
        sql = "UPDATE uploads SET options = ? WHERE course = ? AND upload = ?"
        connection.execute(sql, [options.to_json(), course, upload])


def counted_once(connection: Connection, course: int, activity: pd.DataFrame) -> pd.DataFrame:
    """Merged activity, less the pages that have an address in one upload and only a time in another."""
    is_click = activity.action == "click"
    is_unnamed = is_click & activity.url.isna() & activity.resource.isna()
    if not is_unnamed.any():
        return activity
    most = select(
        connection,
        """
        SELECT student, time, max(pages) AS pages FROM (
            SELECT student, time, upload, sum(coalesce(count, 1))::BIGINT AS pages
            FROM activity JOIN members USING (course, who)
            WHERE course = $course AND action = 'click' AND student IN $students GROUP BY ALL
        ) GROUP BY ALL
        """,
        course=course,
        students=activity.student[is_unnamed].unique().tolist(),
    )
    moment = ["student", "time"]
    named = activity[is_click & ~is_unnamed].groupby(moment)["count"].sum().rename("named")
    unnamed = activity[is_unnamed].join(most.set_index(moment), on=moment).join(named, on=moment)
    left = (unnamed.pages - unnamed.named.fillna(0)).clip(upper=unnamed["count"]).astype("int64")
    counts = activity["count"].copy()
    counts[left.index] = left
    return activity.assign(count=counts).drop(left.index[left <= 0]).reset_index(drop=True)


def _histories(connection: Connection, course: int) -> dict[int, ReadOptions]:
    sql = "SELECT upload, layout, options FROM uploads WHERE course = ?"
    return {
        upload: ReadOptions.from_json(options)
        for upload, layout, options in connection.execute(sql, [course]).fetchall()
        if any(name in layout for name in HISTORY_LAYOUTS)
    }


def _doubtful_pages(connection: Connection, course: int, histories: dict[int, ReadOptions]) -> pd.DataFrame:
    pages = select(
        connection,
        """
        SELECT rowid, upload, action, url, coalesce(title, '') AS title FROM activity
        WHERE course = $course AND upload IN $uploads AND url IS NOT NULL AND resource IS NULL
        """,
        course=course,
        uploads=list(histories),
    )
    sql = "SELECT url FROM resources WHERE course = ? AND url IS NOT NULL"
    listed = frozenset(url for (url,) in connection.execute(sql, [course]).fetchall())
    rules = {upload: SiteRules(replace(options, course_urls=listed)) for upload, options in histories.items()}
    found = []
    for rowid, upload, action, url, title in pages.itertuples(index=False):
        standing = rules[upload].standing(url, title)
        if standing is Standing.PRIVATE:
            found.append((rowid, action, url, NEVER_KEPT, True))
        # Any other visit was stored for being in the resource list as it then was.
        elif standing is Standing.UNKNOWN and action == "click":
            found.append((rowid, action, url, urls.host_of(url), not rules[upload].keeps(standing, url)))
    doubtful = pd.DataFrame(found, columns=["rowid", "action", "url", "site", "unchosen"])
    return doubtful.astype({"site": "str", "unchosen": bool})


def _by_site(pages: pd.DataFrame) -> pd.DataFrame:
    sites = pages.groupby("site", as_index=False).agg(pages=("rowid", "size"), unchosen=("unchosen", "sum"))
    return sites.sort_values("pages", ascending=False, kind="stable", ignore_index=True)
