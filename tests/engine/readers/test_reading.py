import datetime as dt
import gzip
import io
import zipfile

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as some

from studytrail.engine.errors import BadFileError
from studytrail.engine.readers.files import limits
from studytrail.engine.readers.files.sources import from_bytes
from tests.builders import EXAMPLES, reading_of, rows_of

CLEAN = "student,assessment,score,max_score,time\n0429,Café quiz,7.5,10,2026-03-24\n12,Café quiz,0,10,2026-03-04\n"


def workbook(*sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "dd/mm/yyyy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return buffer.getvalue()


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


SAVED_AGAIN = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("7.5", "7,5"),
    "tabs": CLEAN.replace(",", "\t"),
    "announced separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "title and empty rows": "Marks, spring term\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "capitals": CLEAN.replace("student,assessment,score,max_score", "Student,ASSESSMENT,Score,Max Score"),
    "full-width digits": CLEAN.replace("7.5", "７．５").replace("2026", "２０２６"),
    "ids taken for numbers": CLEAN.replace("12,", "12.0,"),
    "a name in another case": CLEAN.replace("12,Café quiz", "12,CAFÉ QUIZ"),
    "padding": CLEAN.replace(",", " , "),
    "day first": CLEAN.replace("2026-03-24", "24/3/26").replace("2026-03-04", "4/3/26"),
    "month first": CLEAN.replace("2026-03-24", "3/24/2026").replace("2026-03-04", "3/4/2026"),
    "midnights": CLEAN.replace("4\n", "4 00:00:00\n"),
    "total row": CLEAN + "Average,,3.75,,\n",
    "two exports pasted together": CLEAN.replace("\n12,", "\nstudent,assessment,score,max_score,time\n12,"),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(**{"marks.csv": CLEAN, "__MACOSX/._marks.csv": "x"}),
    "workbook": workbook(
        [["Read me first"]],
        [
            ["student", "assessment", "score", "max_score", "time"],
            ["0429", "Café quiz", 7.5, 10, dt.date(2026, 3, 24)],
            [12, "Café quiz", 0, 10, dt.date(2026, 3, 4)],
        ],
    ),
}


@pytest.mark.parametrize("content", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
def test_a_file_saved_another_way_reads_the_same(content):
    expected = rows_of(CLEAN, timezone="Asia/Tokyo")
    assert expected.score.tolist() == [7.5, 0] and "0429" in expected.who[0]
    pd.testing.assert_frame_equal(
        rows_of(content, timezone="Asia/Tokyo").drop(columns="position"), expected.drop(columns="position")
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_template_is_read_whole_as_its_own_format(path):
    reading = reading_of(path.read_bytes())
    assert [table.kind for table in reading.tables] == [path.stem]
    assert reading.rejected.empty


def test_a_few_bad_rows_are_listed_by_their_spreadsheet_row_and_the_rest_is_kept():
    good = "".join(f'a,2026-03-02 10:0{minute},query,"two\nlines"\n' for minute in range(5))
    reading = reading_of(
        f"A title\nstudent,time,action,text\n{good}\na,soon,query,x\na,2026-03-02,jump,x\na,2026-03-02,query,x,y\n"
    )
    assert len(reading.tables[0].rows) == 5
    assert reading.rejected[["row", "column", "value"]].to_numpy().tolist() == [
        [9, "time", "soon"],
        [10, "action", "jump"],
        [11, "after text", ""],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("student,time,action\n", "no rows"),
        ("student,time,text\na,2026-03-02,x\n", 'no column "action"'),
        ("student,assessment,score\na,Quiz,good\n", r'row 2, column "score" \("good"\): write a number'),
        ("student,assessment,score,score\na,Quiz,1,2\n", 'two columns are headed "score"'),
        (
            'student,time,action,text\na,2026-03-02,query,"open\nb,2026-03-02,query,x\n',
            "row 2: a quotation mark",
        ),
        ("colour,shape\nred,round\n", "not in a layout"),
        ("time,action\n2026-03-02,view\n", "--student"),
        ("student,assessment,score,phase\na,Quiz,3,pre\n", "--max-score"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "damaged or huge picture"),
        (b"\x7fELF" + bytes(range(256)), "not a table"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (
            f"student,phase,text\na,pre,{'x' * (limits.CELL_BYTES + 1)}\n",
            "row 2, column 3: the cell is over 1 MB",
        ),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(content, message):
    with pytest.raises(BadFileError, match=f"file.csv.*{message}"):
        reading_of(content)


def test_archives_past_the_limits_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRIES", 2)
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(BadFileError, match="more than 2 files"):
        from_bytes("a.zip", zipped(a="1", b="2", c="3"))
    with pytest.raises(BadFileError, match="unpacks to"):
        from_bytes("a.zip", zipped(a="1" * 2000))
    with pytest.raises(BadFileError, match="unpacks to"):
        reading_of(gzip.compress(b"student\n" * 500))


def test_scores_written_as_words_fractions_and_percentages():
    cells = ["EX", "7 / 10", "85%", "-", "Not yet graded", "0"]
    rows = rows_of(
        "student,assessment,score\n" + "".join(f"s{at},A{at},{cell}\n" for at, cell in enumerate(cells))
    )
    assert rows.status.fillna("").tolist() == ["excused", "graded", "graded", "", "ungraded", "graded"]
    assert rows[["score", "max_score"]].dropna().to_numpy().tolist() == [[7, 10], [85, 100]]


def test_a_child_called_max_is_not_a_row_of_totals():
    assert len(rows_of("student,assessment,score\nAda,Quiz,1\nMax,Quiz,2\nAverage,Quiz,1.5\n")) == 2


@given(
    some.lists(
        some.text(some.sampled_from('ab ,;"\n\t|=é语'), min_size=1).map(str.strip).filter(bool), min_size=1
    )
)
def test_any_quoted_text_comes_back_as_it_was(texts):
    table = pd.DataFrame({"student": "s1", "time": "2026-03-02 10:00", "action": "query", "text": texts})
    assert rows_of(table.to_csv(index=False)).text.tolist() == texts
