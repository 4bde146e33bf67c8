"""What an import found, before it is saved and after."""

import streamlit as st

from studytrail.engine.importing import FileReceipt, Receipt, describe_rejected
from studytrail.engine.model.files import ParsedFile
from studytrail.engine.text.wording import counted

from ...ui import markup

_NAMED = 3


def file_heading(name: str, layout: str | None = None) -> None:
    markup.show(
        '<p class="trail-subtitle">{} <span class="trail-quiet">{}</span></p>',
        name,
        f"read as {layout}" if layout else "",
    )


def file_contents(file: FileReceipt) -> None:
    markup.lines(file.lines)
    if len(file.rejected):
        markup.notice(f"{counted(len(file.rejected), 'row')} cannot be read, and the rest can.", "attention")
        markup.lines(describe_rejected(file.rejected, _NAMED))
        if len(file.rejected) > _NAMED:
            st.dataframe(file.rejected, hide_index=True, height=200, alt="Every row that was left out")


def kept_rows(file: ParsedFile) -> None:
    rows = file.tables[0].rows.head(2000)
    if file.is_history:
        is_unnamed = (rows.action == "click") & rows.url.isna()
        rows = rows.assign(title=rows.title.mask(is_unnamed, "a page was opened"))
    rows = rows.dropna(axis=1, how="all")
    shown = [
        name for name in rows if name not in ("who", "turn", "position") and not name.endswith("_is_date")
    ]
    with st.expander("The rows that will be kept (times in UTC)", type="compact"):
        st.dataframe(
            rows[shown].astype("str"),
            hide_index=True,
            height=220,
            placeholder="",
            alt="The rows that will be kept",
        )


def show_receipt(receipt: Receipt) -> None:
    saved = f"Saved to {receipt.course}." if receipt.changed else f"{receipt.course} already had all of this."
    markup.notice(f"{saved} Its time zone is {receipt.timezone}.", "done")
    markup.lines(receipt.lines)
    for file in receipt.files:
        with st.container(border=True, gap="xsmall"):
            file_heading(file.name, file.layout)
            file_contents(file)
