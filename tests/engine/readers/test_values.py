import subprocess
import sys

import pandas as pd
import pytest

from studytrail.engine.errors import BadFileError, UnansweredError
from studytrail.engine.model.options import ReadOptions
from studytrail.engine.readers.values.numbers import parse_numbers
from studytrail.engine.readers.values.times import parse_times


def times(*values, **options):
    settings = ReadOptions(**{"timezone": "Europe/Madrid"} | options)
    return parse_times({"time": pd.Series(values, dtype="str")}, settings, "file")["time"].time.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-24 14:05",
        "2026-03-24T13:05:00Z",
        "2026-03-24T08:05:00.000-05:00",
        "2026/03/24 2:05:00 PM GMT+1",
        "24/03/26, 14:05",
        "3/24/2026 2:05 pm",
        "3/24/2026 2:05\u202fPM",
        "24.03.2026 14:05:00",
        "Tuesday, 24 March 2026, 2:05 PM",
        "martes, 24 de marzo de 2026, 14:05",
        "Mar 24, 2026 5:05 AM PST",
        "2026-03-24 14:05 CET",
        "2026/3/24 下午2:05:00",
        "2026/03/24 下午 2:05:00 GMT+1",
        "2026年3月24日 午後2:05",
        "2026. 3. 24 오후 2:05:00",
        "2026. 3. 24. 오전 8:05 GMT-5",
        "24.3.2026 14.05",
        "2026-03-24 14.05.00",
        "tiistai 24. maaliskuuta 2026 klo 14.05",
        "tirsdag den 24. marts 2026 kl. 14.05.00",
        "1774357500",
        "1774357500000",
        "46105.586805556",
    ],
)
def test_spellings_of_one_moment(text):
    assert times(text) == [pd.Timestamp("2026-03-24 13:05")]


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("tiistai 3. marraskuuta 2026", 11),
        ("3. maaliskuuta 2026 klo", 3),
        ("mar, 3 nov 2026", 11),
        ("mar. 3 mars 2026", 3),
        ("mar, 3 de mar de 2026", 3),
        ("March 3rd, 2026", 3),
        ("03MAR2026", 3),
        ("3 fevrier 2026", 2),
        ("3 juill. 2026", 7),
        ("3. Jänner 2026", 1),
        ("3-out-26", 10),
        ("2026. november 3., kedd", 11),
        ("3 KASIM 2026 Salı", 11),
        ("wtorek, 3 listopada 2026", 11),
        ("subota, 3. listopada 2026.", 10),
        ("2026 m. lapkričio 3 d., antradienis", 11),
        ("вторник, 3 ноября 2026 г.", 11),
        ("Τρίτη 3 Νοεμβρίου 2026", 11),
        ("الثلاثاء، 3 نوفمبر 2026", 11),
        ("मंगलवार, 3 नवंबर 2026", 11),
        ("Thứ Ba, 3 tháng 11, 2026", 11),
    ],
)
def test_months_named_in_many_languages(text, month):
    assert times(f"{text} 14:05", timezone="UTC") == [pd.Timestamp(2026, month, 3, 14, 5)]


@pytest.mark.parametrize(("other", "month"), [("3 grudnia 2026", 11), ("3. prosinca 2026.", 10)])
def test_other_dates_show_which_language_a_month_is_in(other, month):
    assert times("3 listopada 2026", other)[0] == pd.Timestamp(2026, month, 3)


def test_a_word_for_two_months_is_not_guessed():
    with pytest.raises(BadFileError, match="October or November"):
        times("3 listopada 2026")


@pytest.mark.parametrize("text", ["Marks 3 2026", "Lab 3 2026", "mar. 3 novmbre 2026", "3 May June 2026"])
def test_a_word_that_is_only_like_a_month_is_not_read_as_one(text):
    assert pd.isna(times(text, "2026-03-24")[0])


def test_numeric_dates_load_no_languages():
    script = """
import sys
from studytrail.engine.readers.values.dates import possible_dates
possible_dates(["2026-03-24", "24/03/26", "1774357500", "46105.5", "soon"], "file")
assert "dateparser" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("text", ["24.03.26", "Di 24.03.26", "24. 03.26"])
def test_a_dotted_date_is_not_taken_for_a_clock(text):
    assert times(text) == [pd.Timestamp("2026-03-24")]


def test_one_date_that_reads_one_way_settles_the_whole_column():
    assert times("03/04/2026", "03/24/2026")[0] == pd.Timestamp("2026-03-04")
    assert times("03/04/2026", "24/03/2026")[0] == pd.Timestamp("2026-04-03")


def test_dates_that_read_both_ways_are_asked_about():
    with pytest.raises(UnansweredError, match="--date-order"):
        times("03/04/2026")
    assert times("03/04/2026", date_order="mdy") == [pd.Timestamp("2026-03-04")]


def test_dates_in_both_orders_are_refused():
    with pytest.raises(BadFileError, match="day first"):
        times("24/03/2026", "03/24/2026")


def test_an_abbreviation_of_several_zones_needs_the_zone():
    with pytest.raises(UnansweredError, match="--file-timezone"):
        times("2026-01-05 10:00 AST")
    assert times("2026-01-05 10:00 AST", timezone="Asia/Riyadh") == [pd.Timestamp("2026-01-05 07:00")]


def test_the_hours_when_clocks_change_are_kept():
    assert times("2026-03-29 02:30", "2026-10-25 02:30") == [
        pd.Timestamp("2026-03-29 01:30"),
        pd.Timestamp("2026-10-25 00:30"),
    ]


@pytest.mark.parametrize("text", ["soon", "2026-02-30", "2026-03-24 25:61", "12", "10:30"])
def test_what_is_no_time_is_not_guessed(text):
    assert pd.isna(times(text, "2026-03-24 10:00")[0])


@pytest.mark.parametrize(
    ("texts", "settings", "expected"),
    [
        (["18,5", "1,234"], {}, [18.5, 1.234]),
        (["18.5", "1,234"], {}, [18.5, 1234]),
        (["1.234,5", "1.000"], {}, [1234.5, 1000]),
        (["1 234,5", "−2"], {}, [1234.5, -2]),
        (["1,234", "1.234"], {"whole": True}, [1234, 1234]),
        (["1,234"], {"separator": ";"}, [1.234]),
        (["1,234", "inf", "1e999", "x"], {}, [-1, -1, -1, -1]),
    ],
)
def test_numbers(texts, settings, expected):
    assert parse_numbers(pd.Series(texts, dtype="str"), **settings).fillna(-1).tolist() == expected
