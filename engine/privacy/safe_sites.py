"""Which pages of a browser history may keep their address and title: only those known to be safe."""

import re
import tomllib
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pandas as pd

from ..model.options import ReadOptions
from ..text import urls

_PLAIN_HOST = re.compile(r"[\w.-]{1,253}")
_WIKI_LANGUAGE = re.compile(r"^([a-z]{2,3}(-[a-z]+)*|simple)\.(m\.)?(?=wik[a-z]+\.org$)")
# In every language, a wiki's users and settings are in a namespace: a colon with no space after it.
_WIKI_NAMESPACE = re.compile(r"/(wiki(/index\.php)?|title|zh-\w+)/[^/:]+:[^_]")
_ACCOUNT_PAGE = re.compile(
    r"(?i)/([a-z]{2}([-_][a-z]{2,4})?/)?(users?|u|me|my([-_]\w+)?|members?|profiles?|perfil|profil|settings"
    r"|preferences|dashboard|notifications|messages|billing|orders?|subscriptions?|register|sign-?up|auth"
    r"|konto|mein[-_]\w+|mon-compte|compte|mi-cuenta|cuenta|minha-conta|saved-?words|plus)([/.]|$)"
)
# A history has no page to look at, as the extension has, so on an unknown site any of these signs is enough.
_MAIL_OR_SIGN_IN_PATH = re.compile(
    r"(?i)/(log-?(in|on|out)|sign[-_]?(in|on|out)|sso|cas|idp|adfs|(simple)?saml2?|shibboleth|oauth2?|oidc"
    r"|openid-connect|(web)?mail|inbox|owa|zimbra|roundcube(mail)?|sogo|horde|squirrelmail|appsuite)([/.;]|$)"
)
_MAIL_OR_SIGN_IN_QUERY = re.compile(
    r"(?i)(^|&)(samlrequest|redirect_uri|client_id|wtrealm|_task|_mbox|mailbox|execution|service(?==http))="
)
_SIGN_IN_TITLE = re.compile(
    r"(?i)(^|[-|–—·:] *)(web ?mail|mail|outlook( web app)?|log ?[io]n|sign[ -]?in|single sign-on|anmeld(en|ung)"
    r"|connexion|iniciar sesi[oó]n|inloggen|accedi|entrar|вход|登录|ログイン)( to .*)? *([-|–—·:]|$)"
)
# Messages and people's profiles in Moodle and Canvas.
_PLATFORM_PERSON = re.compile(
    r"/(message/\w+\.php|user/\w+\.php)$|^/(conversations|profile|about/\d+|(courses/\d+/)?users/\d+)(/|$)"
)


class Standing(Enum):
    """What is known of a page."""

    COURSE = auto()
    REFERENCE = auto()
    # Kept only if the teacher ticks its site.
    UNKNOWN = auto()
    # Never kept, and so never offered.
    PRIVATE = auto()


class SiteRules:
    """The rules, for one course's own sites and addresses and the sites that its teacher has ticked."""

    def __init__(self, options: ReadOptions) -> None:
        self._own_domains = tuple(f".{urls.host_of(site)}" for site in options.sites or ())
        self._course_urls = {urls.cleaned(url) for url in options.course_urls}
        self._ticked = set(options.keep_sites or ())

    def standing(self, url: str, title: str) -> Standing:
        page = urls.cleaned(url)
        if page and page in self._course_urls:
            return Standing.COURSE
        host = urls.host_of(page)
        if not _PLAIN_HOST.fullmatch(host) or urls.is_private(page):
            return Standing.PRIVATE
        path = unquote(urlsplit(page).path) or "/"
        is_own = f".{host}".endswith(self._own_domains)
        if not is_own and (_ACCOUNT_PAGE.match(path) or _WIKI_NAMESPACE.match(path)):
            return Standing.PRIVATE
        if not is_own and _is_reference(host, path):
            return Standing.REFERENCE
        if _is_mail_or_sign_in(url, title) or _PLATFORM_PERSON.search(path):
            return Standing.PRIVATE
        return Standing.COURSE if is_own else Standing.UNKNOWN

    def keeps(self, standing: Standing, url: str) -> bool:
        """Whether a page that was opened from a search keeps its address and title."""
        if standing is Standing.UNKNOWN:
            return urls.host_of(url) in self._ticked
        return standing is not Standing.PRIVATE


def pages_by_site(addresses: Iterable[str]) -> pd.Series:
    """How many of the pages each host has, the most first."""
    hosts = pd.Series([urls.host_of(url) for url in addresses], dtype="str")
    return hosts.value_counts().sort_index().sort_values(ascending=False, kind="stable")


def _is_mail_or_sign_in(url: str, title: str) -> bool:
    parts = urlsplit(url)
    return bool(
        _MAIL_OR_SIGN_IN_PATH.search(parts.path)
        or _MAIL_OR_SIGN_IN_QUERY.search(parts.query)
        or _SIGN_IN_TITLE.search(title)
        or urls.is_mail_title(title)
    )


def _is_reference(host: str, path: str) -> bool:
    listed = _reference_paths()
    starts = listed.get(host, ()) + listed.get(_WIKI_LANGUAGE.sub("LANG.", host), ())
    return path.startswith(starts)


@cache
def _reference_paths() -> dict[str, tuple[str, ...]]:
    """How the paths that pass start, by host."""
    subjects = tomllib.loads(Path(__file__).with_name("reference_sites.toml").read_text(encoding="utf-8"))
    paths: dict[str, tuple[str, ...]] = {}
    for entries in subjects.values():
        for entry in entries:
            host, _, start = entry.partition("/")
            paths[host] = (*paths.get(host, ()), f"/{start}")
    return paths
