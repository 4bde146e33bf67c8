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
    ]
    if shared:
        public_host = urlsplit(shared.origin).hostname
        options.append(f"--server.allowedHosts={public_host}")
        options.append(f"--browser.serverAddress={public_host}")
    if port:
        options.append(f"--server.port={port}")
    script = Path(__file__).parent.parent / "app.py"
    main(["run", str(script), *options])
