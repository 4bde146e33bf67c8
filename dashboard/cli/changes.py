"""Listing the teachers' changes to a course, and taking one back."""

from typing import Annotated

import typer

from . import terminal
from .options import CourseName, Store, open_course


def changes(
    course: CourseName,
    take_back: Annotated[int | None, typer.Option(help="The number of a change to take back.")] = None,
    store: Store = None,
) -> None:
    """List the corrections, notes and settings that teachers have made, or take one back."""
    correct = open_course(course, store).correct
    if take_back is not None:
        correct.take_back(take_back)
        terminal.say(f"Took back change {take_back}.")
        return
    made = correct.changes()
    if made.empty:
        terminal.say(f"{course} has no changes.")
    for change in made.fillna({"made_by": "(not signed in)"}).itertuples():
        about = f"{change.about}: " if change.about else ""
        what = " ".join(f"{about}{change.what}".split())
        terminal.say(f"{change.change:>4}  {change.made_at:%Y-%m-%d %H:%M}  {change.made_by}  {what}")
