"""The class task map as tables: who needed what, who got stuck, and which pages ended the search."""

import pandas as pd

from ..planning.rubric import READ_SECONDS


def students_needs(searches: pd.DataFrame) -> pd.DataFrame:
    """A row for each student and need, with the page that ended their search for it, if one did."""
    groups = searches.groupby(["assignment", "need", "student"], as_index=False)
    needs = groups.agg(
        title=("need_title", "first"),
        searches=("count", "sum"),
        seconds=("seconds", "sum"),
        stuck=("stuck", "any"),
    )
    last = searches.drop_duplicates(["need", "student"], keep="last")
    ended = last[~last.stuck & (last.progressed | ~(last.longest_read < READ_SECONDS))]
    return needs.merge(
        ended[["need", "student", "last_url", "last_title"]], how="left", on=["need", "student"]
    )


def common_needs(needs: pd.DataFrame) -> pd.DataFrame:
    """What at least two students looked up, with the most stuck first."""
    common = needs.groupby(["assignment", "need", "title"], as_index=False).agg(
        students=("student", "size"), stuck=("stuck", "sum"), searches=("searches", "median")
    )
    return common[common.students > 1].sort_values(
        ["stuck", "students", "need"], ascending=[False, False, True], ignore_index=True
    )


def ending_pages(needs: pd.DataFrame) -> pd.DataFrame:
    """need, last_url, last_title, students: the commonest first."""
    pages = needs.groupby(["need", "last_url"], as_index=False).agg(
        last_title=("last_title", "first"), students=("student", "size")
    )
    return pages.sort_values("students", ascending=False, kind="stable")
