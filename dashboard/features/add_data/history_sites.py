"""Ticking the sites of browser histories. Only hosts and counts are sent to the browser."""

from collections.abc import Collection

import pandas as pd
import streamlit as st

from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import NEVER_KEPT, CourseView

from ...ui import confirmations, markup, navigation

_MOST_BOXES = 40


def tick_sites(pages: pd.Series, ticked: Collection[str], key: str) -> list[str]:
    """The hosts that are ticked, of those that `pages` counts."""
    chosen = []
    with st.container(horizontal=True):
        for site, count in pages.head(_MOST_BOXES).items():
            # A label is Markdown. An offered host has only letters, digits, dots and dashes, and as code is no link.
            if st.checkbox(f"`{site}` ({count:,})", site in ticked, key=f"{key}-{site}"):
                chosen.append(site)
    rest = pages.iloc[_MOST_BOXES:]
    if len(rest):
        chosen += st.multiselect(
            counted(len(rest), "more site"),
            rest.index,
            [site for site in rest.index if site in ticked],
            lambda site: f"{site} ({rest[site]:,})",
            key=key,
        )
    return chosen


def unchosen_notice(course: CourseView) -> None:
    unchosen = course.unchosen_sites().unchosen.sum()
    if unchosen:
        markup.notice(
            f"Browser histories hold the address and title of {counted(unchosen, 'page')} on sites that nobody "
            "has chosen, which may be private. Choose the sites to keep in Course settings → Privacy.",
            "attention",
        )


def site_settings(course: CourseView) -> None:
    stored = course.stored_sites()
    if stored.empty:
        return
    st.header("Sites in browser histories")
    if navigation.names_are_needed(course):
        return
    markup.quiet(
        "Students opened pages on these sites, which are neither the course's own nor known reference sites. "
        "Tick those whose addresses and titles may stay. Of the others, only the time of each page is kept."
    )
    is_offered = stored.site != NEVER_KEPT
    offered = stored[is_offered].set_index("site")
    place = f"stored-sites-{course.record.key}"
    chosen = tick_sites(offered.pages, set(offered.index[offered.unchosen < offered.pages]), place)
    if private := stored.pages[~is_offered].sum():
        markup.quiet(f"Mail, banking, sign-in and account pages cannot be kept: {private:,} will go too.")
    going = stored.pages[~stored.site.isin(chosen)].sum()
    understood = not going or st.checkbox(
        f"I understand that the address and title of {counted(going, 'page')} go for good",
        key=f"sure-{place}",
    )
    if st.button("Save the choice of sites", disabled=not understood):
        stripped = course.correct.keep_sites(chosen)
        confirmations.confirm(
            course, f"Saved. The address and title of {counted(stripped, 'page')} are gone."
        )
        st.rerun()
