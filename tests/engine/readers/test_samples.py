"""Real exports from ../shared/samples, against the values that its facts.json gives."""

import json

import pandas as pd
import pytest

from studytrail.engine.errors import StudytrailError
from tests.builders import said, shared


@pytest.fixture
def load(course):
    def load(name, *others, **options):
        load.receipt = course.import_files(*(shared(f"samples/{one}") for one in (name, *others)), **options)
        assert all(file.rejected.empty for file in load.receipt.files)
        return json.loads(shared("samples/facts.json").read_text(encoding="utf-8"))[name]["expect"]

    return load


@pytest.mark.parametrize(
    "name",
    [
        *(
            f"moodle_log/{name}"
            for name in (
                "en_bom_minutes.csv",
                "es_excel_resaved.csv",
                "en_bg_no_names.xlsx",
                "made_en_seconds.csv",
            )
        ),
        "xapi/ralph_video.jsonl",
        "progsnap2/blockpy.zip",
        "progsnap2/itap/MainTable.csv",
    ],
)
def test_logs(course, load, name):
    facts = load(name, *["progsnap2/itap/CodeState.csv"] * ("itap" in name))
    activity = course.table("activity")
    assert activity["count"].sum() == facts.get("rows", facts.get("statements"))
    assert len(course.table("students")) == next(
        facts[key] for key in ("distinct_users", "actors", "students") if key in facts
    )
    assert [activity.time.min(), activity.time.max()] == list(
        pd.to_datetime([facts["first"], facts["last"]], utc=True)
    )


def test_a_teachers_sheet_joins_the_log_by_its_ids(course, load):
    facts = load("moodle_gradebook/results_joins_bg_log.xlsx", "moodle_log/en_bg_no_names.xlsx")
    marked = course.table("scores").dropna(subset="score")
    assert (len(marked), round(marked.score.mean(), 4)) == (facts["students"], facts["mean"])
    assert marked.student.isin(course.table("activity").student).sum() == facts["students_found_in_cut_log"]


@pytest.mark.parametrize("rule", ["first", "last", "best"])
def test_moodle_attempts(course, load, rule):
    facts = load("moodle_quiz/grades_attempts.csv", attempt=rule)
    scores = course.table("scores")
    assert (len(scores), scores.score.count()) == (facts["students"], facts["students_with_finished"])
    assert (round(scores.score.mean(), 4), scores.max_score.max()) == (facts[f"mean_{rule}"], facts["max"])
    assert f"attempts is {facts['footer_value']}" in said(load.receipt)


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("moodle_quiz/responses_essay.csv", {"ungraded": 26}),
        ("moodle_gradebook/grading_worksheet.csv", {"ungraded": 7, "missing": 8}),
        ("moodle_gradebook/one_student_real_cols.csv", {"graded": 2, "missing": 18}),
        ("canvas_quiz/essays.csv", {"graded": 3}),
        ("google_forms/made_scored.csv", {"graded": 2}),
        ("caliper/EnvelopeMixedBatch.json", {"graded": 1}),
    ],
)
def test_statuses(course, load, name, statuses):
    load(name)
    assert course.table("scores").status.value_counts().to_dict() == statuses


@pytest.mark.parametrize(
    "name",
    [
        "canvas_gradebook/manual_posting.csv",
        "canvas_gradebook/made_ex_na_semicolon.csv",
        "blackboard/needs_grading.tsv",
        "blackboard/made_utf16_tabs.xls",
    ],
)
def test_gradebooks(course, load, name):
    facts = load(name)
    found = course.table("scores").groupby("assessment").score
    assert (len(course.table("students")), found.ngroups) == (facts["students"], len(facts["items"]))
    for assessment, scores in found:
        [item] = [item for heading, item in facts["items"].items() if heading.startswith(assessment)]
        assert (scores.count(), scores.mean() if item["n"] else None) == (item["n"], item["mean"])


@pytest.mark.parametrize(
    "name", ["takeout/BrowserHistory.json", "browser_csv/headerless.csv", "browser_csv/visit_table.csv"]
)
def test_histories(course, load, name):
    facts = load(name, student="s")
    queries = course.table("activity").query("action == 'query'")
    assert (queries["count"].sum(), queries.text.nunique()) == (
        facts["consecutive_repeats_collapsed"],
        facts["distinct_queries"],
    )


@pytest.mark.parametrize("name", ["prepost/HCIprepost.csv", "prepost/HCItestretest.csv"])
def test_published_gains(course, load, name):
    facts = load(name, max_score=20)
    gain = course.table("class-gains").iloc[0]
    found = (
        gain.students,
        gain.pre * 20,
        gain.post * 20,
        gain.gain_of_means,
        gain.mean_of_gains,
        gain.effect_size,
        gain.p,
    )
    expected = [
        facts[key]
        for key in (
            "n",
            "pre_mean",
            "post_mean",
            "gain_of_means",
            "mean_of_gains",
            "cohen_d_pooled",
            "paired_p",
        )
    ]
    assert found == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("canvas_quiz/anonymous_survey.csv", "does not say who"),
        ("google_forms/unscored_ast.csv", "does not say who"),
        ("google_forms/unscored_pst.csv", "does not say who"),
        ("ms_forms/survey.xlsx", "does not say who"),
        ("ms_forms/survey_saved_as.csv", "does not say who"),
        ("xapi/moodle_search.json", "no times"),
        ("xapi/moodle_quiz_essay.json", "no times"),
        ("takeout/MyActivity_ads.json", "not for Search"),
        ("takeout/made_MyActivity_search.json", "--student"),
        ("prepost/HCIprepost.csv", "--max-score"),
    ],
)
def test_what_cannot_be_used_as_it_is_says_why(load, name, reason):
    with pytest.raises(StudytrailError, match=reason):
        load(name)
