import subprocess
import sys

import pytest

from studytrail.dashboard import cli
from studytrail.engine.exporting.tables import EXPORTS
from studytrail.engine.model.formats import FORMATS
from tests.builders import EXAMPLES, PROJECT


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["studytrail", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_help_loads_no_heavy_library():
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); "
    script += "from studytrail.dashboard.cli import main; main()"
    printed = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True
    ).stdout
    assert "Usage" in printed
    assert not {"numpy", "pandas", "duckdb", "streamlit", "torch", "gensim", "sklearn"} & set(printed.split())


def test_import_analyze_export_and_undo(run):
    code, receipt, _ = run("import", *EXAMPLES, "--course", "Bio", "--timezone", "europe/london")
    assert code == 0 and "Europe/London" in receipt and "4 students" in receipt
    assert run("export", "gains", "--course", "bio")[1].splitlines()[1] == "0101,Basics,0.4,0.7,0.5,"
    assert "2026-03-02T10:00:00Z" in run("export", "activity", "--course", "Bio")[1]
    assert "2026-03-02" in run("analyze", "--course", "Bio", "--as-of", "2026-03-03")[1]
    assert run("export", "gains", "--course", "Bio")[1].count("\n") == 1
    assert "roster.csv" in run("uploads", "--course", "Bio")[1]
    assert run("undo", "--course", "Bio")[0] == 0
    assert run("export", "students", "--course", "Bio")[1].count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import", "nowhere.csv", "--course", "Bio"], "no file called"),
        (["import", EXAMPLES[0], "--course", " "], "needs a name"),
        (["import", EXAMPLES[0], "--course", "Bio", "--timezone", "Mars"], "not a time zone"),
        (["import", EXAMPLES[0], "--course", "Bio", "--attempt", "worst"], "first or last or best"),
        (["export", "students", "--course", "Bio"], "no store"),
        (["export", "secrets", "--course", "Bio"], "no table"),
        (["serve", "--host", "0.0.0.0"], "this computer only"),
    ],
)
def test_a_failure_is_one_plain_line(run, arguments, message):
    code, printed, complaint = run(*arguments)
    assert (code, printed) == (1, "") and message in complaint and complaint.count("\n") == 1


def test_every_command_column_and_export_is_documented():
    commands, formats = (
        (PROJECT / "docs" / name).read_text(encoding="utf-8") for name in ("commands.md", "file-formats.md")
    )
    names = [command.name or command.callback.__name__ for command in cli.app.registered_commands]
    assert [name for name in names if f"studytrail {name}" not in commands] == []
    assert [name for name in EXPORTS if f"`{name}`" not in commands] == []
    assert [
        field.name for fields in FORMATS.values() for field in fields if f"`{field.name}`" not in formats
    ] == []


def test_erasing_needs_a_yes_and_a_backup_round_trips(run, tmp_path):
    run("import", *EXAMPLES, "--course", "C")
    before = [run("export", name, "--course", "C") for name in ("students", "activity", "tasks")]
    assert run("backup", tmp_path / "copy")[0] == 0 and run("backup", tmp_path / "copy")[0] == 1
    assert (
        run("erase", "--course", "C", "--yes")[0] == run("erase", "--course", "C", "--whole-course")[0] == 1
    )
    assert run("erase", "--course", "C", "--whole-course", "--yes")[0] == 0
    assert run("export", "students", "--course", "C")[0] == 1
    assert run("restore", EXAMPLES[0])[0] == 1
    assert run("restore", tmp_path / "copy")[0] == 0
    assert [run("export", name, "--course", "C") for name in ("students", "activity", "tasks")] == before
    assert list(tmp_path.glob("*.replaced-*"))
    assert run("erase", "0101", "--course", "C", "--yes")[0] == 0 and not list(tmp_path.glob("*.replaced-*"))


def test_every_file_that_a_command_writes_is_its_owners_alone(run, tmp_path):
    run("import", *EXAMPLES, "--course", "C")
    for at, command in enumerate(
        [
            "export all",
            "export-student 0101",
            "export-research",
            "report",
            "report 0101",
            "report 0101 --handout",
        ]
    ):
        assert run(*command.split(), "--course", "C", "--output", tmp_path / f"{at}.xlsx")[0] == 0
    assert len(list(tmp_path.iterdir())) == 8
    assert sys.platform == "win32" or {file.stat().st_mode & 0o077 for file in tmp_path.iterdir()} == {0}
