"""Web addresses: which are searches, and what is safe to keep of the rest."""

import json
import re
from pathlib import Path
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

_COUNTRY = r"(\.[a-z]{2,3}){1,2}"
# Shared with the browser extension. A search is a host, the start of a path, and the parameters that may hold
# its words. Of other addresses only the parameters in `namesAPage` are kept, since any other may be a token.
_SITES = json.loads((Path(__file__).parents[1] / "collectors/extension/sites.json").read_bytes())
_SEARCH_SITES = [
    (re.compile(host), re.compile(path), names.split()) for host, path, names in _SITES["searches"]
]
_NAMES_A_PAGE = set(_SITES["namesAPage"])
_PRIVATE_HOST, _PRIVATE_PATH = (
    re.compile(_SITES[name], re.IGNORECASE) for name in ("privateHost", "privatePath")
)


def split(url: str) -> SplitResult | None:
    """None for what is not a web page."""
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in ("http", "https") and parts.hostname else None
    except ValueError:
        return None


def host_of(url: str) -> str:
    parts = split(url if "://" in url else f"https://{url}")
    return re.sub(r"^(www|m)\.", "", parts.hostname or "") if parts else ""


def search_words(url: str) -> str:
    """What was searched for, or "" if this is not a page of results."""
    if "?" not in url or not (parts := split(url)):
        return ""
    host = host_of(url)
    for hosts, path, names in _SEARCH_SITES:
        if hosts.fullmatch(host) and path.match(parts.path or "/"):
            given = dict(parse_qsl(parts.query))
            return " ".join(next((given[name] for name in names if name in given), "").split())
    return ""


def result_target(url: str) -> str:
    """Where a search engine's redirect leads, or ""."""
    parts = split(url)
    if (
        parts
        and parts.path in ("/url", "/l/")
        and re.fullmatch(rf"google{_COUNTRY}|duckduckgo\.com", host_of(url))
    ):
        given = dict(parse_qsl(parts.query))
        return next((given[name] for name in ("url", "q", "uddg") if split(given.get(name, ""))), "")
    return ""


def is_private(url: str) -> bool:
    """Mail, money, messages and sign-in pages, which are never kept even straight after a search."""
    parts = split(url)
    return not parts or bool(
        _PRIVATE_HOST.fullmatch(parts.hostname or "") or _PRIVATE_PATH.fullmatch(parts.path)
    )


def cleaned(url: str) -> str:
    """Without credentials, fragment, session ids or tracking."""
    parts = split(url)
    if not parts:
        return ""
    kept = [
        (name, value) for name, value in parse_qsl(parts.query) if name in _NAMES_A_PAGE and len(value) <= 80
    ]
    return SplitResult(
        parts.scheme,
        parts.netloc.rpartition("@")[2].lower(),
        parts.path.partition(";")[0],
        urlencode(kept),
        "",
    ).geturl()
