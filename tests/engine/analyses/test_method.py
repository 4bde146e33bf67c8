import pytest
from safetensors.numpy import load_file, save_file

from studytrail.engine.model import method
from studytrail.engine.store import courses, results
from studytrail.engine.store.connection import reading
from tests.builders import add
from tests.engine.analyses.copied_engine import CopiedEngine


@pytest.fixture
def analysed(course):
    views = [f"s{one},2026-03-{day:02},view,r{day}\n" for one in range(8) for day in range(1, one + 2)]
    add(course, "student,time,action,resource\n" + "".join(views))
    course.analyze()
    return course


def last_analysis(course):
    with reading(course.store) as connection:
        return results.last_analysis(connection, courses.require(connection, course.name))


def test_a_changed_algorithm_is_run_by_analyze(analysed, tmp_path):
    assert analysed.table("support").priority.any()
    engine = CopiedEngine(tmp_path)
    engine.edit("analyses/help/priority.py", "return total.round(9)", "return total * 0")
    assert (
        engine.output("course.analyze(); print(course.table('support').priority.any())", analysed) == "False"
    )


def test_changed_weights_reach_an_export_with_no_call_to_analyze(analysed, tmp_path):
    before = analysed.table("recommendations").resource.tolist()
    engine = CopiedEngine(tmp_path)
    file = engine.path / "analyses/recommending/ranker.safetensors"
    weights = load_file(file)
    save_file(weights | {"4.weight": -weights["4.weight"]}, file)
    after = engine.output("print(*course.table('recommendations').resource)", analysed).split()
    assert after != before
    assert sorted(after) == sorted(before)


def test_the_same_code_in_another_process_and_folder_works_nothing_out_again(analysed, tmp_path):
    code = "Course('Course', course.store, lambda step, share: print(step)).analyze()"
    assert CopiedEngine(tmp_path).output(code, analysed).splitlines() == ["Loading the course", "Saving"]


def test_a_librarys_version_counts(monkeypatch):
    before = method.installed_method()
    monkeypatch.setattr(method, "version", lambda library: "99")
    assert method.installed_method() != before


def test_every_library_is_rightly_named():
    assert all(method.version(name) for name in method.LIBRARIES if name != "sentence-transformers")


def test_pages_take_only_results_of_the_code_that_is_running_or_installed(analysed, monkeypatch):
    monkeypatch.setattr(results, "running_method", lambda: "loaded before an upgrade")
    assert last_analysis(analysed).is_current
    monkeypatch.setattr(results, "installed_method", lambda: "a later upgrade")
    assert last_analysis(analysed) is None
