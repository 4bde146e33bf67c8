"""The `studytrail` command."""

import os
from collections.abc import Callable

import typer

from studytrail.engine.errors import StudytrailError

from . import backups, changes, exporting, importing, refit, serving, sites, terminal

app = typer.Typer(
    help="A dashboard for teachers whose students learn by searching the web.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": serving.demo,
    "serve": serving.serve,
    "teachers": serving.teachers,
    "import": importing.import_files,
    "analyze": importing.analyze,
    "configure": importing.configure,
    "uploads": importing.uploads,
    "undo": importing.undo,
    "changes": changes.changes,
    "export": exporting.export,
    "export-student": exporting.export_student,
    "export-research": exporting.export_research,
    "report": exporting.report,
    "kit": exporting.kit,
    "sites": sites.sites,
    "erase": backups.erase,
    "backup": backups.backup,
    "restore": backups.restore,
    "refit": refit.refit,
}
for name, command in COMMANDS.items():
    app.command(name)(command)


def main() -> None:
    # Stores and exports hold students' data, so they are their owner's alone.
    os.umask(0o077)
    try:
        app()
    except StudytrailError as error:
        terminal.fail(str(error))
    except OSError as error:
        terminal.fail(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
    except MemoryError:
        terminal.fail("The computer ran out of memory. Close other programs, or import fewer files at once.")
    except Exception as error:
        if os.environ.get("STUDYTRAIL_DEBUG"):
            raise
        terminal.fail(
            f"Studytrail failed unexpectedly ({type(error).__name__}). STUDYTRAIL_DEBUG=1 shows where."
        )
