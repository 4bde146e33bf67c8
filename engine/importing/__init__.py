"""Adding files to a course: reading them as a batch, a plan, saving it, and undoing it.

These are the names that pages and commands use.
"""

from ..people.identifiers import Identifiers
from ..readers.files.sources import Source, from_bytes
from ..readers.platforms.mapped import TABLE_KINDS, checked_map
from ..readers.platforms.sheets import GUESSED
from ..readers.tables.browsing import NothingKeptError
from ..readers.tables.drafts import describe_rejected
from ..readers.tables.recognition import likely_header
from .batch import Batch
from .context import ImportContext, context_of
from .plans import plan
from .receipts import FileReceipt, Receipt
from .saving import save, undo

__all__ = [
    "GUESSED",
    "TABLE_KINDS",
    "Batch",
    "FileReceipt",
    "Identifiers",
    "ImportContext",
    "NothingKeptError",
    "Receipt",
    "Source",
    "checked_map",
    "context_of",
    "describe_rejected",
    "from_bytes",
    "likely_header",
    "plan",
    "save",
    "undo",
]
