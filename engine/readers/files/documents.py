"""The words of a page, a Word or PDF document, a transcript or a plain text."""

import io
import re
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from ...errors import UnusableFileError
from ..tables.history_signs import is_history_text
from . import limits
from .decoding import opening_text, whole_text
from .sources import Source
from .web_tables import is_html, is_web_table

TAKEOUT_ACTIVITY = re.compile("outer-cell|mdl-typography")
_TAKEOUT = re.compile(
    r"outer-cell|mdl-typography|Searched for|google\.[a-z.]+/search\?q=|takeout\.google|Google Takeout"
)
_CUE = re.compile(r"^.*\d:\d\d[.,]\d{1,3} *--> *\d.*$", re.MULTILINE)
_SPEAKER = re.compile(r"^([^:\n]{2,40}): ")


class Document(NamedTuple):
    text: str
    title: str = ""
    url: str = ""
    format: str = "text"


def document_kind(source: Source) -> str | None:
    """One of "pdf", "word", "html", "table" (in HTML) and "captions", going by the content; else None."""
    signature = source.head(5)
    if source.is_workbook:
        return None
    if signature.startswith((b"%PDF", b"PK\x03\x04")):
        return "pdf" if signature == b"%PDF-" else "word"
    opening = opening_text(source).lstrip("\ufeff \r\n\t")
    if is_html(opening):
        return "table" if is_web_table(source) else "html"
    return (
        "captions"
        if opening.startswith("WEBVTT") or re.match(r"\d+\s+\d+:\d\d:\d\d[.,]\d+ *-->", opening)
        else None
    )


def read_document(source: Source) -> Document:
    readers = {"pdf": _pdf, "word": _word, "html": _page, "table": _page, "captions": _captions}
    kind = document_kind(source)
    document = readers[kind](source) if kind else Document(whole_text(source))
    text = (
        document.text.encode(errors="replace")[: limits.CELL_BYTES]
        .decode(errors="ignore")
        .replace("\0", "")
        .strip()
    )
    if not text:
        raise UnusableFileError(
            f"{source.name} has no text in it. If it is a scan, it needs text recognition first."
        )
    if is_history_text(text):
        raise UnusableFileError(
            f"{source.name} looks like a browser history saved as a document, so it is not read. "
            "Export the history as CSV or JSON."
        )
    return document._replace(text=text)


def _pdf(source: Source) -> Document:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(b"".join(source.chunks())) as pdf:
            return Document("\n".join(page.get_textpage().get_text_bounded() for page in pdf))
    except pypdfium2.PdfiumError as error:
        raise UnusableFileError(
            f"{source.name} is a damaged or locked PDF. Save it again, without a password."
        ) from error


def _word(source: Source) -> Document:
    import docx

    try:
        paragraphs = docx.Document(io.BytesIO(b"".join(source.chunks()))).element.body.xpath(".//w:p")
    except (KeyError, ValueError, SyntaxError) as error:
        raise UnusableFileError(
            f"{source.name} is neither a table nor a Word document. Unzip it, or save it as PDF."
        ) from error
    return Document("\n".join(paragraph.text for paragraph in paragraphs))


def _page(source: Source) -> Document:
    html = whole_text(source)
    if re.search("(?i)<!doctype netscape-bookmark", html):
        raise UnusableFileError(
            f"{source.name} is a browser's bookmarks, which are private and are not read."
        )
    if _TAKEOUT.search(html) or re.search(r"(?i)my ?activity|archive_browser|takeout/", source.name):
        raise UnusableFileError(
            f"{source.name} is Google Takeout's web page, not its data. Export it again: under "
            '"My Activity" press "Multiple formats", and choose JSON.'
        )
    page = _PageText()
    page.feed(html)
    return Document(re.sub(r"\s*\n\s*", "\n", "".join(page.parts)), " ".join(page.title.split()), page.url)


class _PageText(HTMLParser):
    _UNREAD = frozenset(("script", "style", "nav", "footer", "noscript", "template", "svg", "title"))
    _INLINE = frozenset(("a", "b", "i", "em", "strong", "span", "code", "sub", "sup", "u"))

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.title = ""
        self.url = ""
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not self._inside and tag in self._UNREAD:
            self._inside = tag
        if tag not in self._INLINE:
            self.parts.append("\n")
        if tag == "link" and ("rel", "canonical") in attrs:
            self.url = dict(attrs).get("href") or self.url

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""
        if tag not in self._INLINE:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self._inside == "title":
            self.title += data
        elif not self._inside:
            self.parts.append(data)

    def handle_comment(self, data: str) -> None:
        if saved := re.search(r"saved from url=\(\d+\)(?P<url>\S+)", data):
            self.url = self.url or saved["url"]


def _captions(source: Source) -> Document:
    """WebVTT and SRT. Rolling captions show each line twice, and meeting transcripts name who speaks."""
    lines: list[str] = []
    for cue in _CUE.split(whole_text(source).replace("\r", ""))[1:]:
        spoken = re.split(r"\n\n", cue.removeprefix("\n"))[0]
        for line in unescape(re.sub(r"<[^<>]*>|\{\\[^{}]*\}", "", spoken)).split("\n"):
            if line.strip() and lines[-1:] != [line.strip()]:
                lines.append(line.strip())
    if sum(bool(_SPEAKER.match(line)) for line in lines) > len(lines) / 2:
        lines = [_SPEAKER.sub("", line) for line in lines]
    return Document("\n".join(lines), format="video")
