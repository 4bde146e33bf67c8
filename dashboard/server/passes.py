"""Which sign-ins still hold. Streamlit alone would honour a cookie for 30 days, even after signing out.

A pass is a keyed digest of the cookie that a sign-in set. It holds while an empty file of that name lies
beside the store, so a restart neither signs anyone out nor lets anyone back in.
"""

import hmac
import re
import time
from collections.abc import Mapping
from pathlib import Path

from studytrail.engine.location import passes_folder, store_path

from .sign_in import sign_in

# Streamlit's name for it; a long one is split into numbered parts. Under another name nobody gets a pass.
IDENTITY_COOKIE = re.compile(r"_streamlit_user(_\d+)?")
_LIFE_SECONDS = 30 * 24 * 60 * 60


def pass_of(cookies: Mapping[str, str]) -> str | None:
    """None where there is no sign-in cookie."""
    settings = sign_in()
    parts = sorted(
        (name, value) for name, value in cookies.items() if IDENTITY_COOKIE.fullmatch(name) and value
    )
    if settings is None or not parts:
        return None
    return hmac.new(settings.auth["cookie_secret"].encode(), repr(parts).encode(), "sha256").hexdigest()


def holds(pass_: str | None) -> bool:
    return pass_ is not None and _is_fresh(_folder() / pass_)


def issue(pass_: str) -> None:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in _folder().iterdir():
        if not _is_fresh(file):
            file.unlink(missing_ok=True)
    (_folder() / pass_).touch(mode=0o600)


def end(pass_: str | None) -> None:
    if pass_ is not None:
        (_folder() / pass_).unlink(missing_ok=True)


def _folder() -> Path:
    return passes_folder(store_path())


def _is_fresh(file: Path) -> bool:
    try:
        return time.time() - file.stat().st_mtime < _LIFE_SECONDS
    except OSError:
        return False
