"""ProgSnap2: a main table of events, with the code in a second table or in a folder for each state."""

from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from ...errors import UnusableFileError
from ...model.lookup import lookup
from ...model.options import ReadOptions
from ..files.decoding import whole_text
from ..files.grids import read_grids
from ..files.sources import Source
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from ..tables.recognition import recognise
from ..values.numbers import parse_numbers

_RUNS = r"(?i)submit|compile(\.error)?|run\..*|debug\..*"


def bundled_data_sets(sources: list[Source]) -> list[Source]:
    """The same files, with each main table holding the rest of its data set as companions."""
    tables = {
        source: source.head(2000).replace(b"\0", b"").lower()
        for source in sources
        if source.name.lower().endswith((".csv", ".tsv", ".gz"))
    }
    mains = [source for source, head in tables.items() if b"subjectid" in head and b"eventtype" in head]
    absorbed = set()
    result = {}
    for main in mains:
        folder = main.name.rpartition("/")[0]
        beside = [source for source in sources if source is not main and source.name.startswith(folder)]
        parts = [
            source
            for source in beside
            if _is_part(source.name.removeprefix(folder), tables.get(source, b"")) and source not in mains
        ]
        absorbed |= set(parts)
        result[main] = replace(main, companions=tuple(parts))
    return [result.get(source, source) for source in sources if source not in absorbed]


def _is_part(name: str, head: bytes) -> bool:
    first = name.lower().lstrip("/")
    return (
        first.startswith(("codestate", "datasetmetadata", "linktables/", "resources/", "readme"))
        or b"codestateid" in head
    )


def _code_states(sheet: Sheet) -> pd.Series:
    """Each state's code. Several files of one state are joined."""
    parts = []
    for source in sheet.source.companions:
        path = PurePosixPath(source.name).parts
        inside = next((path[at + 1 :] for at, part in enumerate(path) if part.lower() == "codestates"), ())
        if len(inside) > 1:
            parts.append((inside[0], whole_text(source)))
        elif (
            b"codestateid" in source.head(2000).replace(b"\0", b"").lower()
            and "linktables" not in source.name.lower()
        ):
            table = recognise(read_grids(source)[0], source, [[CODE_STATES]], ())
            parts += zip(table.text("state"), table.cells[table.found["code"]], strict=True)
    if not parts:
        raise UnusableFileError(
            f"{sheet.name} is a ProgSnap2 main table without its code. Add the CodeStates, or zip the data set."
        )
    states = pd.DataFrame(parts, columns=["state", "code"], dtype="str")
    return states.groupby("state").code.agg("\n".join)


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    event = sheet.text("event")
    state = sheet.text("state")
    student = sheet.text("student")
    code = (
        sheet.cells[sheet.found["code"]].astype("str")
        if "code" in sheet.found
        else lookup(state, _code_states(sheet))
    )
    # Times tie, and the order does not.
    order = parse_numbers(sheet.text("order")).sort_values(kind="stable").index
    changed = code[order] != code[order].groupby(student).shift()
    is_run = event.str.fullmatch(_RUNS)
    is_snapshot = (code.fillna("").str.strip() != "") & (is_run | changed)

    result = sheet.text("result").str.lower()
    correct = sheet.text("correct").str.lower()
    score = parse_numbers(sheet.text("score"))
    failed = (
        (event.str.lower() == "compile.error")
        | ~result.isin(["", "success"])
        | (correct == "false")
        | ((result == "") & (score < 1))
    )
    passed = (result == "success") | (correct == "true") | (score >= 1)
    status = pd.Series("", event.index).mask(passed, "0").mask(failed, "1").where(is_run & is_snapshot, "")
    side = "server" if (sheet.text("server_time") != "").any() else "client"
    cells = {
        "student": student,
        "time": sheet.text(f"{side}_time")
        + " "
        + sheet.text(f"{side}_zone").where(lambda zones: zones.str.match(r"[-+Z]|UTC"), ""),
        "action": is_snapshot.map({True: "snapshot", False: "view"}),
        "text": code.where(is_snapshot, event),
        "title": sheet.text("problem").where(is_snapshot, ""),
        "assignment": sheet.text("assignment"),
        "status": status,
    }
    return [sheet.draft("activity", pd.DataFrame(cells).loc[order])]


def _states_alone(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    raise UnusableFileError(
        f"{sheet.name} is ProgSnap2's code with no students or times. Add MainTable.csv to the same upload."
    )


MAIN_TABLE = Layout(
    "ProgSnap2 code snapshots",
    {
        "student": "subjectid",
        "event": "eventtype",
        "state": "codestateid",
        "code": "code",
        "order": "order",
        "server_time": "servertimestamp",
        "server_zone": "servertimezone",
        "client_time": "clienttimestamp",
        "client_zone": "clienttimezone",
        "assignment": "assignmentid",
        "problem": "problemid",
        "score": "score",
        "correct": "(x-)?correct",
        "result": "executionresult",
    },
    ("student", "event", "state|code", "server_time|client_time"),
    _translate,
)
CODE_STATES = Layout(
    "ProgSnap2 code states",
    {"state": "codestateid", "code": "code"},
    ("state", "code"),
    _states_alone,
    coverage=0.5,
)
