"""Analyses in a process of their own, so that pages neither freeze nor load the model libraries."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import streamlit as st

from ..ui import stored
from ..ui.markup import notice

_STOPPED = "The analysis stopped unexpectedly. Your uploads are safe."


@dataclass(frozen=True)
class Order:
    """To analyse the course of this name, or with no course to build `teacher`'s demo beside `store`."""

    store: Path
    course: str | None = None
    teacher: str | None = None


_jobs: dict[Order, "Job"] = {}
_starting = threading.Lock()


class Job:
    def __init__(self, order: Order, revision: int) -> None:
        self.revision = revision
        self.step = "Starting"
        self.share = 0.0
        self.failure: str | None = None
        self._order = json.dumps(asdict(order), default=str)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def is_running(self, wait: float = 0) -> bool:
        self._thread.join(wait)
        return self._thread.is_alive()

    def _run(self) -> None:
        try:
            self._follow_worker()
        except (OSError, ValueError):
            # A job that ended with no failure would be started again and again.
            self.failure = _STOPPED

    def _follow_worker(self) -> None:
        # A traceback could quote a student's text, so none reaches the log.
        # -P: a file in the working folder must not stand in for a library.
        command = [sys.executable, "-P", "-m", "studytrail.dashboard.server.worker"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.write(self._order)
            process.stdin.close()
            for message in map(json.loads, process.stdout):
                self.failure = message.get("failure")
                self.step = message.get("step", self.step)
                self.share = message.get("share", self.share)
        if process.returncode and not self.failure:
            self.failure = _STOPPED


def job_for(order: Order, revision: int) -> Job:
    """The job under way, or the one that failed on this same data, or else a new one."""
    with _starting:
        job = _jobs.get(order)
        if job is None or not (job.is_running() or (job.failure and job.revision == revision)):
            job = Job(order, revision)
            _jobs[order] = job
        return job


def show_until_done(order: Order, revision: int = 0, shown: Callable[[str], str] = str) -> None:
    """Show a job's progress, and draw the whole page again when it is done. `shown` masks a failure's text."""
    job = job_for(order, revision)
    if job.is_running() or not job.failure:
        _progress(job)
        return
    notice(shown(job.failure), "problem")
    st.button("Try again", on_click=_forget_failure, args=[order])


@st.fragment(run_every=0.4)
def _progress(job: Job) -> None:
    if not job.is_running():
        stored.forget()
        st.rerun()
    st.progress(min(job.share, 1.0), f"{job.step}…")


def _forget_failure(order: Order) -> None:
    _jobs.pop(order, None)
