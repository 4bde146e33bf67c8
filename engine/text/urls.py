"""Web addresses: which are searches, and what is safe to keep of the rest."""

import base64
import json
import re
from pathlib import Path
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

_COUNTRY = r"(\.[a-z]{2,3}){1,2}"
# Shared with the browser extension. A search is a host, the start of a path, and the parameters that may hold
# its words. Of other addresses only the parameters in `namesAPage` are kept, since any other may be a token.
_SITES = json.loads((Path(__file__).parents[1] / "collectors/extension/sites.json").read_bytes())
_SEARCH_SITES = [
    (re.compile(host), re.compile(path), names.split()) for host, path, names in _SITES["searches"]
]
_NAMES_A_PAGE = set(_SITES["namesAPage"])
_PRIVATE_DOMAINS = tuple(f".{domain}" for domain in _SITES["privateDomains"])
_PRIVATE_SUBDOMAINS = set(_SITES["privateSubdomains"])
_PRIVATE_PATH = re.compile(_SITES["privatePath"], re.IGNORECASE)
_PUBLIC_PATH = re.compile(_SITES["publicPath"])
_MAIL_TITLE = re.compile(_SITES["privateTitle"], re.IGNORECASE)
_REDIRECT = re.compile(
    rf"google{_COUNTRY}/url|duckduckgo\.com/l/|(\w+\.)?bing\.com/ck/a|r\.search\.yahoo\.com/.*|baidu\.com/link"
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
    if "?" not in url:
        return ""
    parts = split(url)
    if not parts:
        return ""
    host = host_of(url)
    for hosts, path, names in _SEARCH_SITES:
        if hosts.fullmatch(host) and path.match(parts.path or "/"):
            given = dict(parse_qsl(parts.query))
            searched = next((given[name] for name in names if name in given), "")
            return " ".join(searched.split())
    return ""


def is_redirect(url: str) -> bool:
    """Whether this is a search engine's own link to a result."""
    parts = split(url)
    return bool(parts and _REDIRECT.fullmatch(host_of(url) + parts.path))


def result_target(url: str) -> str:
    """Where a search engine's redirect leads, or ""."""
    if not is_redirect(url):
        return ""
    given = dict(parse_qsl(urlsplit(url).query))
    in_path = re.search("/RU=([^/]+)", url)
    targets = [given.get(name, "") for name in ("url", "q", "uddg")]
    targets.append(_bing_target(given.get("u", "")))
    targets.append(unquote(in_path[1]) if in_path else "")
    return next(filter(split, targets), "")


def _bing_target(coded: str) -> str:
    try:
        return base64.urlsafe_b64decode(coded.removeprefix("a1") + "==").decode()
    except ValueError:
        return ""


def is_private(url: str) -> bool:
    """Mail, money, messages and sign-in pages, as far as whole parts of an address can tell."""
    parts = split(url)
    if not parts:
        return True
    host = parts.hostname or ""
    if f".{host}".endswith(_PRIVATE_DOMAINS) or _PRIVATE_PATH.fullmatch(parts.path):
        return True
    subdomains = {label.rstrip("0123456789") for label in host.split(".")[:-2]}
    return bool(subdomains & _PRIVATE_SUBDOMAINS) and not _PUBLIC_PATH.fullmatch(parts.path)


def is_mail_title(title: str) -> bool:
    """Webmail puts its owner's address, or the folder, in the title."""
    return bool(_MAIL_TITLE.search(title[:300]))


def cleaned(url: str) -> str:
    """Without credentials, fragment, session ids or tracking."""
    parts = split(url)
    if not parts:
        return ""
    kept = [
        (name, value) for name, value in parse_qsl(parts.query) if name in _NAMES_A_PAGE and len(value) <= 80
    ]
    return SplitResult(
        scheme=parts.scheme,
        netloc=parts.netloc.rpartition("@")[2].lower(),
        path=parts.path.partition(";")[0],
        query=urlencode(kept),
        fragment="",
    ).geturl()
