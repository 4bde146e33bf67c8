"""The process that analyses for the dashboard. It reports in lines of JSON on standard output."""

import contextlib
import json
import sys
from pathlib import Path

from studytrail.engine.errors import StudytrailError, UnknownCourseError


def report(**message: object) -> None:
    # The dashboard may have been closed; the analysis is still worth finishing.
    with contextlib.suppress(OSError):
        print(json.dumps(message), flush=True)


def main() -> None:
    from studytrail.engine.api import Course
    from studytrail.engine.demo.install import install_demo

    def progress(step: str, share: float) -> None:
        report(step=step, share=share)

    order = json.load(sys.stdin)
    try:
        if order["course"] is None:
            install_demo(Path(order["store"]), progress, order["teacher"])
        else:
            Course(order["course"], order["store"], progress).refresh()
    except UnknownCourseError as error:
        report(failure=error.for_teachers)
    except StudytrailError as error:
        report(failure=str(error))


if __name__ == "__main__":
    main()
