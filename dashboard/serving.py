"""Starting the dashboard's server from the command line."""

import os
from pathlib import Path

from studytrail.engine.errors import StudytrailError
from studytrail.engine.store.location import STORE_VARIABLE

LOOPBACK = ("127.0.0.1", "localhost", "::1")
DEMO_FIRST_VARIABLE = "STUDYTRAIL_OPEN_DEMO"


def run_server(store: Path, host: str, port: int | None, *, open_browser: bool, demo: bool) -> None:
    if host not in LOOPBACK:
        raise StudytrailError(
            f"The dashboard has no sign-in, so it listens on this computer only, not on {host}. Leave out --host."
        )
    os.environ[STORE_VARIABLE] = str(store)
    if demo:
        os.environ[DEMO_FIRST_VARIABLE] = "1"
    from streamlit.web.cli import main

    options = [
        f"--server.address={host}",
        f"--server.headless={not open_browser}",
        "--browser.gatherUsageStats=false",
    ]
    main(
        [
            "run",
            str(Path(__file__).with_name("app.py")),
            *options,
            *([f"--server.port={port}"] if port else []),
        ]
    )
