"""What an import would do. One plan serves the preview and the saving, so what is shown is what is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..model.files import ParsedFile
from ..people.register import Register, build_register
from ..privacy.erased import Erased
from ..store.uploads import EarlierUpload
from .context import ImportContext
from .exclusions import without_mentions, without_people, without_removed_searches
from .receipts import FileReceipt, Receipt, about_students, file_receipt

# By upload number. One that the course already uses replaces that upload.
Additions = dict[int, ParsedFile]


@dataclass(frozen=True)
class Plan:
    additions: Additions
    register: Register
    receipt: Receipt


def plan(context: ImportContext, files: Sequence[ParsedFile]) -> Plan:
    numbers = _upload_numbers(context, files)
    wanted = {number: file for number, file in zip(numbers, files, strict=True) if number is not None}
    additions, register = _admitted(context, wanted)
    receipts = []
    for file, number in zip(files, numbers, strict=True):
        if number is None:
            receipts.append(FileReceipt(file.name, lines=["Already in the course, so nothing changes."]))
        elif number not in additions:
            receipts.append(FileReceipt(file.name, lines=["Left out: it is about a student who was erased."]))
        else:
            receipts.append(file_receipt(additions[number], register, context.marking))
            if any(earlier.upload == number for earlier in context.uploads):
                receipts[-1].lines.append("Read again with the new options, in place of the earlier upload.")
    lines = about_students(register, set(context.evidence.people.who)) if additions else []
    return Plan(additions, register, Receipt(context.name, context.usual.course_zone, receipts, lines))


def _upload_numbers(context: ImportContext, files: Sequence[ParsedFile]) -> list[int | None]:
    """None for a file that the course, or this import, has already."""
    numbers: list[int | None] = []
    free = max((earlier.upload for earlier in context.uploads), default=0) + 1
    for file in files:
        earlier = context.same_file(file.digest, file.options)
        if earlier and earlier.options == file.options:
            numbers.append(None)
            continue
        number = earlier.upload if earlier else free
        free = max(free, number + 1)
        numbers.append(number)
        context = replace(
            context, uploads=[EarlierUpload(number, file.digest, file.options), *context.uploads]
        )
    return numbers


def _admitted(context: ImportContext, additions: Additions) -> tuple[Additions, Register]:
    register = _register(context, additions)
    erased = Erased(context.erasures, context.key)
    if whos := erased.returning(register, set(context.evidence.people.who)):
        left = {number: without_people(file, whos) for number, file in additions.items()}
        additions = {number: file for number, file in left.items() if file}
        register = _register(context, additions)
    additions = _without_removed(additions, register, context)
    if erased.has_spellings:
        additions = {number: without_mentions(file, erased) for number, file in additions.items()}
        register = _register(context, additions)
        # A search that was removed after the erasure is known only without the name.
        additions = _without_removed(additions, register, context)
    return additions, register


def _without_removed(additions: Additions, register: Register, context: ImportContext) -> Additions:
    return {number: without_removed_searches(file, register, context) for number, file in additions.items()}


def _register(context: ImportContext, additions: Additions) -> Register:
    stored = context.evidence.people
    people = [stored[~stored.upload.isin(additions)]]
    for number, file in additions.items():
        people += [table.people.assign(upload=number) for table in file.tables if len(table.people)]
    return build_register(replace(context.evidence, people=pd.concat(people, ignore_index=True)))
