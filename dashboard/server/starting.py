"""Starting the dashboard's server from the command line."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from studytrail.engine.errors import StudytrailError
from studytrail.engine.location import STORE_VARIABLE

from .sign_in import LOOPBACK, sign_in

DEMO_FIRST_VARIABLE = "STUDYTRAIL_OPEN_DEMO"


def run_server(store: Path, host: str, port: int | None, *, open_browser: bool, demo: bool) -> None:
    shared = sign_in()
    if host not in LOOPBACK and shared is None:
        raise StudytrailError(
            f"Without sign-in the dashboard listens on this computer only, not on {host}. Leave out "
            "--host, or add --sign-in FILE."
        )
    os.environ[STORE_VARIABLE] = str(store)
    if demo:
        os.environ[DEMO_FIRST_VARIABLE] = "1"
    from streamlit.web.cli import main

    options = [
        f"--server.address={host}",
        f"--server.headless={not open_browser}",
        "--browser.gatherUsageStats=false",
        *(
            [
                f"--server.allowedHosts={urlsplit(shared.origin).hostname}",
                f"--browser.serverAddress={urlsplit(shared.origin).hostname}",
            ]
            if shared
            else []
        ),
    ]
    main(
        [
            "run",
            str(Path(__file__).parents[1] / "app.py"),
            *options,
            *([f"--server.port={port}"] if port else []),
        ]
    )
