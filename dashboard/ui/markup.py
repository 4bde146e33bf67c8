"""Small pieces of HTML. Streamlit reads most text as Markdown, so users' text is shown only through these.

`Markup.format` escapes whatever is put into it, unless that is itself `Markup`.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.text.wording import shortened


class Figure(NamedTuple):
    """A headline number, with a line that sets it beside something."""

    label: str
    value: str
    beside: str = ""


@cache
def asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def show(template: str, *values: object) -> None:
    st.html(Markup(template).format(*values))


def each(template: str, rows: Iterable[Sequence[object]]) -> Markup:
    pattern = Markup(template)
    return Markup().join(pattern.format(*row) for row in rows)


def title(text: str, under: str = "") -> None:
    show('<header class="trail-title"><h1>{}</h1><p>{}</p></header>', shortened(text, 120), under)


def notice(text: str, tone: Literal["plain", "attention", "problem", "done"] = "plain") -> None:
    role = "alert" if tone == "problem" else "status"
    show('<div class="trail-notice {}" role="{}">{}</div>', tone, role, text)


def quiet(text: str) -> None:
    show('<p class="trail-quiet">{}</p>', text)


def empty(text: str) -> None:
    """A panel with no data says which file would fill it."""
    show('<p class="trail-empty">{}</p>', text)


def lines(texts: Iterable[str]) -> None:
    show('<ul class="trail-lines">{}</ul>', each("<li>{}</li>", zip(texts)))


def figures(*some: Figure) -> None:
    cards = each("<div><dt>{}</dt><dd><strong>{}</strong><span>{}</span></dd></div>", some)
    show('<dl class="trail-figures">{}</dl>', cards)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """A short table whose text wraps."""
    body = each("<tr>{}</tr>", ([each("<td>{}</td>", zip(row))] for row in rows))
    head = each('<th scope="col">{}</th>', zip(headings))
    return Markup('<table class="trail-table"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>').format(
        head, body
    )


def paged(rows: pd.DataFrame, per_page: int) -> pd.DataFrame:
    """The rows of the chosen page. Draws the choice only if there is one."""
    pages = math.ceil(len(rows) / per_page)
    page = st.pagination(pages) if pages > 1 else 1
    return rows.iloc[(page - 1) * per_page : page * per_page]


def method_note(text: str) -> None:
    """`text` is ours, and is Markdown."""
    with st.expander("How this is worked out", type="compact"):
        st.markdown(text)
