"""Web pages that are really tables, such as Moodle's "HTML table" downloads, as rows of text."""

import re
from html.parser import HTMLParser

from .decoding import opening_text, whole_text
from .sources import Source

Rows = list[list[str]]

_OPENS_AS_HTML = re.compile(
    r"(?is)[\ufeff\s]*(<!--.*?-->\s*|<\?xml.*?>\s*)*"
    r"<(!doctype (html|netscape)|html|head|body|p[ >]|div|table|meta|style|title|h[1-6]>)"
)
_NAMED_AS_A_TABLE = re.compile(r"(?i).*\.(xlsx?|ods|csv|tsv)(\.gz)?")
_MOODLE_DOWNLOAD = re.compile(
    r'(?s)tr:hover td.*<body>\s*<table border="?1"? cellspacing="?0"? cellpadding="?3'
)
# A report saved from the browser, with all of the site's frame round it.
_MOODLE_REPORT = re.compile(r'<body[^>]* id="page-(grade-report|report-|user-index|mod-\w+-(report|grading))')
_ABOUT_PEOPLE = re.compile(
    r"(?im)^((student|pupil|learner|candidate)s?( ?(id|number|name))?|id number|e-?mail( address)?"
    r"|user ?name|(user )?full name|last ?name|surname|password)$"
    r"|^\S+@\S+\.\w+$|^The user with id "
)
_NAME = re.compile(r"(?im)^(name|nombre|nome?|naam)$")
_MARKS = re.compile(r"(?i)\b(quiz|test|exam|marks?|scores?|grades?|notas?|note)\b|/ ?\d+$")
_VISIT = re.compile(r"(?ms)^https?://.*\d:\d\d|\d:\d\d.*^https?://")
# A report may have a heading and a date. A lesson says more than that about its table.
_CAPTION_CHARACTERS = 200
_WIDEST_CELL = 100


def is_html(opening: str) -> bool:
    return bool(_OPENS_AS_HTML.match(opening))


def is_web_table(source: Source) -> bool:
    """Whether a page is a download or a list of people, and not a lesson that happens to have a table."""
    opening = opening_text(source)
    if not is_html(opening):
        return False
    if _MOODLE_DOWNLOAD.search(opening):
        return True
    html = whole_text(source)
    if not re.search("(?i)<table", html):
        return False
    if _NAMED_AS_A_TABLE.fullmatch(source.name):
        return True
    page = _Tables(html)
    inside = sum(len(cell) for rows in page.tables for row in rows for cell in row)
    is_mostly_table = page.outside <= max(_CAPTION_CHARACTERS, inside / 10) and page.outside < inside
    return bool(_MOODLE_REPORT.search(html)) or (is_mostly_table and any(map(_is_about_people, page.tables)))


def web_tables(source: Source) -> list[Rows]:
    return [rows for rows in _Tables(whole_text(source)).tables if any(map(any, rows))]


def _is_about_people(rows: Rows) -> bool:
    # A table that lays a page out has its paragraphs in one or two cells.
    top = "\n".join(cell for row in rows[:4] if len(row) > 1 for cell in row)
    has_marks = any(_MARKS.search(cell) for row in rows[:2] for cell in row)
    return bool(_ABOUT_PEOPLE.search(top) or _VISIT.search(top) or (_NAME.search(top) and has_marks))


class _Tables(HTMLParser):
    """The outermost tables' cells, and how many characters the page has `outside` them."""

    _UNREAD = frozenset(("script", "style", "title", "nav", "footer", "template", "svg", "xml"))
    _BREAKS = frozenset(("br", "p", "div", "li", "tr", "td", "th"))

    def __init__(self, html: str) -> None:
        super().__init__()
        self.tables: list[Rows] = []
        self.outside = 0
        self._depth = 0
        self._unread = ""
        self._cell: list[str] | None = None
        self._span = 1
        self.feed(html)
        self._end_cell()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unread or tag in self._UNREAD:
            self._unread = self._unread or tag
        elif tag == "table":
            self._depth += 1
            if self._depth == 1:
                self.tables.append([])
        elif self._depth == 1 and tag == "tr":
            self._end_cell()
            self.tables[-1].append([])
        elif self._depth == 1 and tag in ("td", "th") and self.tables[-1]:
            self._end_cell()
            self._cell = []
            span = dict(attrs).get("colspan") or ""
            self._span = min(int(span), _WIDEST_CELL) if re.fullmatch("[0-9]{1,4}", span) else 1
        elif self._cell is not None and tag in self._BREAKS:
            self._cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            self._unread = "" if tag == self._unread else self._unread
            return
        if self._depth == 1 and tag in ("td", "th", "tr", "table"):
            self._end_cell()
        if self._depth and tag == "table":
            self._depth -= 1

    def handle_data(self, data: str) -> None:
        if self._unread:
            return
        if self._cell is None:
            self.outside += len(data.strip())
        else:
            self._cell.append(data)

    def _end_cell(self) -> None:
        if self._cell is not None:
            row = self.tables[-1][-1]
            row.append(" ".join("".join(self._cell).split()))
            row.extend("" for _ in range(self._span - 1))
        self._cell = None
