"""Starting the dashboard, and saying who may open a course in it."""

import os
from pathlib import Path
from typing import Annotated

import typer

from studytrail.engine.location import store_path
from studytrail.engine.text.wording import counted

from ..features.settings.addresses import pasted_addresses
from ..server.sign_in import SIGN_IN_VARIABLE
from . import terminal
from .options import CourseName, NoBrowser, Port, Store, open_course


def demo(port: Port = None, no_browser: NoBrowser = False, store: Store = None) -> None:
    """Open the dashboard on a simulated course, kept in a store of its own."""
    from studytrail.engine.demo.install import install_demo

    from ..server.starting import run_server

    with terminal.progress() as progress:
        demo_store = install_demo(store_path(store), progress)
        terminal.say(f"The simulated course is in {demo_store}", error=True)
    run_server(store_path(store), "127.0.0.1", port, open_browser=not no_browser, demo=True)


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs --sign-in.")
    ] = "127.0.0.1",
    port: Port = None,
    no_browser: NoBrowser = False,
    sign_in: Annotated[
        Path | None, typer.Option(envvar=SIGN_IN_VARIABLE, help="A TOML file of OpenID Connect settings.")
    ] = None,
    store: Store = None,
) -> None:
    """Open the dashboard on your own courses."""
    from ..server.starting import run_server

    if sign_in:
        os.environ[SIGN_IN_VARIABLE] = str(sign_in.absolute())
    run_server(store_path(store), host, port, open_browser=not no_browser, demo=False)


def teachers(
    course: CourseName,
    add: Annotated[list[str] | None, typer.Option(help="An email address to let in.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="One to shut out.")] = None,
    store: Store = None,
) -> None:
    """List or change who may open a course on a dashboard with sign-in."""
    chosen = open_course(course, store)
    if add or remove:
        listed = chosen.teachers()
        removed = []
        for text in remove or ():
            # As it is listed, even if it is no proper address, so that a mistake can be taken off.
            if text.lower() in listed:
                removed.append(text.lower())
            else:
                removed += pasted_addresses(text)
        chosen.correct.change_teachers(add=pasted_addresses("\n".join(add or ())), remove=removed)
        terminal.say(f"Saved. The course has {counted(len(chosen.teachers()), 'teacher')}.", error=True)
    for email in chosen.teachers():
        terminal.say(email)
