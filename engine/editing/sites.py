"""Choosing which sites' pages keep their address and title, in browser histories that are already stored."""

from collections.abc import Iterable

import pandas as pd

from ..errors import StudytrailError
from ..store import courses, histories, results
from ..store.connection import reading
from ..store.overlays import require_teacher
from ..text.urls import host_of
from .changes import Changes


class SiteChoices(Changes):
    def stored_sites(self) -> pd.DataFrame:
        """The sites to choose from: `site`, its `pages`, and how many of them are `unchosen`.

        The empty `site` stands for mail, sign-in and account pages, which cannot be kept.
        """
        with reading(self.store) as connection:
            course = courses.require(connection, self.name)
            require_teacher(connection, course.id, self.teacher)
            return histories.stored_sites(connection, course.id)

    def keep_sites(self, sites: Iterable[str]) -> int:
        """Take the pages of all other `stored_sites` out of the store's bytes, but for their times.

        Gives how many pages that was.
        """
        hosts = {host_of(site.strip()) for site in sites} - {histories.NEVER_KEPT}
        with self._course(scrub=True) as (connection, course):
            pages = histories.doubtful_pages(connection, course.id)
            # A slip in a name would otherwise cost that site's pages, for good.
            if unknown := sorted(hosts - set(pages.site)):
                raise StudytrailError(
                    f'"{unknown[0]}" is not one of the sites to choose from. Nothing was changed.'
                )
            unwanted = pages[~pages.site.isin(hosts)]
            histories.strip_pages(connection, course.id, unwanted)
            histories.save_choice(connection, course.id, tuple(hosts))
            courses.mark_changed(connection, course.id)
            results.discard(connection, course.id)
        return len(unwanted)
