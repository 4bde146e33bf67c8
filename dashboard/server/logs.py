"""An error's text may quote a student's, so the server's log has only its kind and place."""

import logging
import traceback
from typing import Any

# Its errors are about the provider, and an administrator needs their text. If renamed, it loses that.
SIGN_IN_LOGGER = "streamlit.web.server.starlette.starlette_auth_routes"


def keep_error_texts_out() -> None:
    """For every logger, whatever Streamlit or uvicorn calls it."""
    logging.setLogRecordFactory(_record_without_details)


def _record_without_details(*arguments: Any, **options: Any) -> logging.LogRecord:
    record = logging.LogRecord(*arguments, **options)
    kind, _, trace = record.exc_info or (None, None, None)
    if kind and record.name != SIGN_IN_LOGGER:
        places = "".join(f"\n  {frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(trace))
        record.msg = f"{kind.__name__}{places}"
        record.args = None
        record.exc_info = None
    return record
