"""Web addresses: which are searches, and what is safe to keep of the rest."""

import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

_COUNTRY = r"(\.[a-z]{2,3}){1,2}"
# The host, the start of the path, and the parameters that may hold the words.
SEARCH_SITES = (
    (rf"(scholar\.)?google{_COUNTRY}", "/(search|scholar)", "q as_q"),
    (r"(\w+\.)?bing\.com", "/(\\w+/)?search", "q"),
    (r"(\w+\.)?duckduckgo\.com|qwant\.com", "/", "q"),
    (rf"(\w+\.)*search\.yahoo{_COUNTRY}", "/(\\w+/)?search", "p"),
    (r"baidu\.com", "/(s|baidu)$", "wd word"),
    (rf"yandex{_COUNTRY}|ya\.ru", "/search", "text"),
    (r"ecosia\.org|search\.brave\.com|kagi\.com|perplexity\.ai|mojeek\.com", "/search", "q"),
    (r"startpage\.com|search\.naver\.com", "/", "query q"),
    (r"youtube\.com", "/results", "search_query"),
    (r"([\w-]+\.)+wikipedia\.org", "/w", "search"),
    (r"stackoverflow\.com|\w+\.stackexchange\.com|github\.com|semanticscholar\.org", "/search", "q"),
    (r"developer\.mozilla\.org|docs\.python\.org|learn\.microsoft\.com", ".*/search", "q terms"),
    (r"pubmed\.ncbi\.nlm\.nih\.gov", "/$", "term"),
    (r"khanacademy\.org", "/search", "page_search_query"),
)
_SEARCH_SITES = [(re.compile(host), re.compile(path), names.split()) for host, path, names in SEARCH_SITES]
# Parameters that say which page it is. All others go, since any may be a token.
_NAMES_A_PAGE = {
    "v",
    "id",
    "p",
    "page",
    "title",
    "curid",
    "list",
    "article",
    "doi",
    "cmid",
    "chapterid",
    "topic",
    "d",
}
_PRIVATE_HOST = re.compile(
    r"(.*\.)?(\w*mail\w*|outlook|accounts?|login|signin|auth|sso|\w*bank\w*|pay\w*|messenger|whatsapp|telegram|discord"
    r"|facebook|instagram|tiktok|snapchat|x|twitter|tinder|netflix|drive|calendar|photos|chatgpt|localhost)(\..*)?"
)
_PRIVATE_PATH = re.compile(
    r"(?i).*/(log-?in|sign-?in|oauth2?|auth|checkout|cart|account|inbox|reset[-_]?password)\b.*"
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
