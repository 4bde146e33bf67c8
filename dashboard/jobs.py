"""Analyses in a process of their own, so that pages neither freeze nor load the model libraries."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import streamlit as st

from studytrail.dashboard import stored
from studytrail.dashboard.markup import notice

_jobs: dict[tuple[Path, str | None], "Job"] = {}
_starting = threading.Lock()


class Job:
    """Analyses `course`, or with None builds the demo beside `store`."""

    def __init__(self, store: Path, course: str | None, revision: int) -> None:
        self.revision = revision
        self.step, self.share = "Starting", 0.0
        self.failure: str | None = None
        self._order = json.dumps({"store": str(store), "course": course})
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def is_running(self, wait: float = 0) -> bool:
        self._thread.join(wait)
        return self._thread.is_alive()

    def _run(self) -> None:
        # A traceback could quote a student's text, so none reaches the log.
        # -P: a file in the working folder must not stand in for a library.
        command = [sys.executable, "-P", "-m", "studytrail.dashboard.worker"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.write(self._order)
            process.stdin.close()
            for message in map(json.loads, process.stdout):
                self.failure = message.get("failure")
                self.step, self.share = message.get("step", self.step), message.get("share", self.share)
        if process.returncode and not self.failure:
            self.failure = "The analysis stopped unexpectedly. Your uploads are safe."


def job_for(store: Path, course: str | None, revision: int) -> Job:
    """The job under way, or the one that failed on this same data, or else a new one."""
    with _starting:
        job = _jobs.get((store, course))
        if job is None or not (job.is_running() or (job.failure and job.revision == revision)):
            job = _jobs[store, course] = Job(store, course, revision)
        return job


def see_through(store: Path, course: str | None, revision: int = 0) -> None:
    """Show a job's progress, and draw the whole page again when it is done."""
    job = job_for(store, course, revision)
    if job.is_running() or not job.failure:
        _progress(job)
        return
    notice(job.failure, "problem")
    st.button("Try again", on_click=_forget_failure, args=[store, course])


@st.fragment(run_every=0.4)
def _progress(job: Job) -> None:
    if not job.is_running():
        stored.forget()
        st.rerun()
    st.progress(min(job.share, 1.0), f"{job.step}…")


def _forget_failure(store: Path, course: str | None) -> None:
    _jobs.pop((store, course), None)
