"""Reading dropped files, and asking what they leave open. Nothing here touches the store."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from studytrail.dashboard import markup
from studytrail.dashboard.panels.receipt import file_contents, file_heading
from studytrail.engine import importing
from studytrail.engine.clock import zone_names
from studytrail.engine.errors import BadFileError, UnansweredError
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.readers.reading import Reading
from studytrail.engine.readers.sources import Source, from_bytes
from studytrail.engine.receipts import file_receipt

_DATE_ORDERS = {"dmy": "The day comes first", "mdy": "The month comes first"}
_WIDGETS: dict[str, Callable[[str], Any]] = {
    "student": lambda key: st.text_input("Student (id, email or name)", key=key, width=360) or None,
    "date_order": lambda key: st.radio(
        "Dates", _DATE_ORDERS, None, _DATE_ORDERS.__getitem__, key=key, horizontal=True
    ),
    "max_score": lambda key: st.number_input("Maximum score", 0.01, value=None, step=1.0, key=key, width=200),
    "timezone": lambda key: st.selectbox(
        "This file's time zone", zone_names().values(), None, key=key, width=360
    ),
}


def preview(
    files: Sequence[UploadedFile], shared: ReadOptions, known: importing.Known
) -> tuple[list[Reading], int]:
    """The files that are ready to save, and how many are not."""
    earlier, kept = st.session_state.get("previews", {}), {}

    def once(key: object, work: Callable[[], Any]) -> Any:
        """Each answer reruns the page, and should not read every file again."""
        try:
            kept[key] = earlier[key] if key in earlier else work()
        except BadFileError as error:
            kept[key] = error
        earlier[key] = kept[key]
        return kept[key]

    def read(source: Source, place: str, options: ReadOptions) -> Reading | BadFileError:
        key = (place, options, known.timezone, len(known.uploads))
        return once(key, lambda: importing.prepare(source, options, known))

    st.session_state["previews"] = earlier
    outcomes: list[Reading | None] = []
    for file in files:
        sources = once(file.file_id, partial(from_bytes, file.name, file.getvalue()))
        if isinstance(sources, BadFileError):
            markup.notice(str(sources), "problem")
            outcomes.append(None)
            continue
        for number, source in enumerate(sources):
            place = f"{file.file_id}-{number}"
            with st.container(border=True, gap="xsmall"), st.spinner("Reading…"):
                outcomes.append(_one_file(source.name, place, shared, partial(read, source, place)))
    st.session_state["previews"] = kept
    ready = [outcome for outcome in outcomes if outcome]
    return ready, len(outcomes) - len(ready)


def _one_file(
    name: str, place: str, options: ReadOptions, read: Callable[[ReadOptions], Reading | BadFileError]
) -> Reading | None:
    heading, asked = st.empty(), set()
    while isinstance(outcome := read(options), UnansweredError) and outcome.option not in asked:
        asked.add(outcome.option)
        markup.notice(outcome.question, "attention")
        if (answer := _WIDGETS[outcome.option](f"{outcome.option}-{place}")) is None:
            break
        options = replace(options, **{outcome.option: answer})
    with heading:
        file_heading(name, outcome.layout if isinstance(outcome, Reading) else None)
    if isinstance(outcome, Reading):
        file_contents(file_receipt(outcome))
        return outcome
    if not isinstance(outcome, UnansweredError):
        markup.notice(str(outcome), "problem")
    return None
