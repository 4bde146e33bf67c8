"""Choosing the sites of browser histories that are already stored."""

from typing import Annotated

import typer

from studytrail.engine.errors import StudytrailError
from studytrail.engine.text.wording import counted

from . import terminal
from .options import CourseName, Store, open_course


def sites(
    course: CourseName,
    keep: Annotated[
        list[str] | None, typer.Option(help="A host whose pages keep their address and title.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Keep only the time of every other listed site's pages, for good.")
    ] = False,
    store: Store = None,
) -> None:
    """List the sites in stored browser histories that are not known to be safe, or choose which to keep."""
    correct = open_course(course, store).correct
    if yes:
        stripped = correct.keep_sites(keep or ())
        terminal.say(
            f"Took out the address and title of {counted(stripped, 'page')}. "
            "Backups and exports made earlier are not changed."
        )
        return
    if keep:
        raise StudytrailError("Other sites' addresses and titles will go for good. Add --yes to go ahead.")
    stored = correct.stored_sites()
    if stored.empty:
        terminal.say("No stored history has a site to choose.")
        return
    for site, pages, unchosen in stored.itertuples(index=False):
        label = site or "mail, sign-in and account pages, which cannot be kept"
        terminal.say(f"{pages:>6}  {label}" + ("" if unchosen else " (kept)"))
    terminal.say("To choose, name every site to keep with --keep HOST, and add --yes.")
