"""The one path from a file to rows."""

from dataclasses import replace

import pandas as pd

from ..errors import UnknownLayoutError, UnusableFileError
from ..model.files import ParsedFile
from ..model.options import ReadOptions
from ..text.wording import counted
from .files.decoding import opening_text
from .files.documents import document_kind
from .files.grids import Grid, read_grids
from .files.records import is_json, read_records, record_sheet
from .files.sources import Source
from .platforms import (
    blackboard,
    caliper,
    canvas,
    collected,
    forms,
    history,
    moodle_log,
    moodle_marks,
    own,
    progsnap,
    sheets,
    xapi,
)
from .platforms.mapped import mapped_layout
from .platforms.texts import essay_draft, is_prose, resource_draft
from .tables.drafts import Draft
from .tables.layouts import Layout, Sheet
from .tables.passwords import refuse_password_heading, refuse_passwords
from .tables.recognition import recognise
from .tables.tidy import tidy
from .trackers import areas, eyelink, fractions, smi, tobii, webcam

_KNOWN_LAYOUTS = (
    own.SCORES,
    *own.STRICT,
    moodle_log.LOG,
    moodle_log.LOG_BY_CONTENT,
    moodle_marks.QUIZ,
    moodle_marks.GRADEBOOK,
    moodle_marks.WORKSHEET,
    canvas.GRADEBOOK,
    canvas.QUIZ,
    blackboard.GRADE_CENTRE,
    forms.GOOGLE,
    forms.MICROSOFT,
    progsnap.MAIN_TABLE,
    progsnap.CODE_STATES,
    history.TABLE,
    smi.IDF,
    smi.RAW,
    tobii.TOBII,
    fractions.GAZEPOINT,
    fractions.PUPIL_CORE,
    fractions.PUPIL_CLOUD,
    webcam.PLAIN,
    webcam.JSPSYCH,
    *areas.LAYOUTS,
)
# One heading is enough for these, so a history could pass for them.
_LOOSE_LAYOUTS = (sheets.SHEET.name, own.RESOURCES.name, own.CONCEPTS.name)
_RECORD_LAYOUTS = (xapi.STATEMENTS, caliper.EVENTS, history.VISITS, history.MY_ACTIVITY)


def read(source: Source, options: ReadOptions) -> ParsedFile:
    drafts, notes, odd_records = _drafts(source, options)
    if options.column_map and all(draft.layout != mapped_layout(options.column_map).name for draft in drafts):
        options = replace(options, column_map=None)
    tables = [tidy(draft, options) for draft in drafts]
    if not any(table.from_history for table in tables):
        options = replace(options, since=None, until=None, sites=None, keep_sites=None)
    if source.unread_beside:
        notes.append(
            f"Not read: {counted(source.unread_beside, 'other file')} in {source.archive}. "
            "From an archive that holds a browser history, nothing else is read."
        )
    rejected = [some for some in (*odd_records, *(table.rejected for table in tables)) if len(some)]
    return ParsedFile(
        source.name,
        source.digest,
        ", ".join(dict.fromkeys(draft.layout for draft in drafts)),
        options,
        tables,
        list(dict.fromkeys([*(note for table in tables for note in table.notes), *notes])),
        pd.concat(rejected or [tables[0].rejected]).drop_duplicates(ignore_index=True),
    )


def _drafts(source: Source, options: ReadOptions) -> tuple[list[Draft], list[str], list[pd.DataFrame]]:
    """What the file holds, notes on what of it was passed over, and any odd records."""
    if source.is_essays:
        return [essay_draft(source, options)], [], []
    if collected.is_collected(source):
        return [collected.collected_draft(source)], [], []
    if areas.is_picture(source):
        return [areas.picture_draft(source)], [], []
    kind = document_kind(source)
    if kind == "table":
        return *_table_drafts(source, options), []
    opening = "" if source.is_workbook or kind else opening_text(source)
    if eyelink.is_eyelink(opening):
        return eyelink.eyelink_drafts(source), [], []
    if smi.is_events(opening):
        return smi.event_drafts(source), [], []
    if kind or is_prose(source, opening):
        is_essay = options.phase and kind != "captions"
        return [essay_draft(source, options) if is_essay else resource_draft(source)], [], []
    if is_json(opening):
        records = read_records(source)
        if any(isinstance(record, dict) and "webgazer_data" in record for record in records):
            return webcam.trial_drafts(source.name, records), [], []
        sheet, odd = record_sheet(source, records, _RECORD_LAYOUTS)
        return sheet.layout.translate(sheet, options), [], [odd]
    return *_table_drafts(source, options), []


def _table_drafts(source: Source, options: ReadOptions) -> tuple[list[Draft], list[str]]:
    """A workbook's sheets that are of no use are passed over, as long as one is."""
    grids = read_grids(source)
    for grid in grids:
        refuse_passwords(grid)
    # A workbook is an archive of sheets.
    histories = [grid for grid in grids if len(grids) > 1 and history.is_history_table(grid)]
    drafts = []
    failures = []
    for grid in histories or grids:
        try:
            drafts += _grid_drafts(grid, source, options)
        except UnusableFileError as error:
            failures.append(error)
    if not drafts:
        raise failures[0]
    notes = [f"Left out: {error}" for error in failures]
    if 0 < len(histories) < len(grids):
        notes.append(
            f"Not read: {counted(len(grids) - len(histories), 'other sheet')} beside the browser history."
        )
    return drafts, notes


def _grid_drafts(grid: Grid, source: Source, options: ReadOptions) -> list[Draft]:
    sheet = _sheet(grid, source, options)
    refuse_password_heading(grid.name, sheet.headings)
    return sheet.layout.translate(sheet, options)


def _sheet(grid: Grid, source: Source, options: ReadOptions) -> Sheet:
    """The teacher's own map comes first, and one remembered from an earlier upload before any guess.

    No map and no guess makes a browser history into anything else.
    """
    chosen: list[Layout] = [mapped_layout(options.column_map)] if options.column_map else []
    remembered = [replace(mapped_layout(one), coverage=0.2) for one in options.remembered_maps]
    try:
        sheet = recognise(grid, source, [chosen, _KNOWN_LAYOUTS, remembered, [sheets.SHEET]], own.STRICT)
    except UnknownLayoutError:
        url = history.browsing_column(grid)
        if url is None:
            history.refuse_broken_history(grid)
            raise
        return history.history_sheet(grid, source, url, None)
    maps = [options.column_map, *options.remembered_maps] if chosen else options.remembered_maps
    pairs = zip([*chosen, *remembered], maps, strict=True)
    column_map = next((one for layout, one in pairs if layout is sheet.layout), None)
    could_be_anything = column_map or sheet.layout.name in _LOOSE_LAYOUTS
    url = history.browsing_column(grid, column_map) if could_be_anything else None
    if url is not None:
        return history.history_sheet(grid, source, url, column_map)
    return sheet
