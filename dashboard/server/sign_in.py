"""The settings of a shared dashboard, where teachers sign in through OpenID Connect."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from studytrail.engine.errors import StudytrailError

SIGN_IN_VARIABLE = "STUDYTRAIL_SIGN_IN"
LOOPBACK = ("127.0.0.1", "localhost", "::1")
_NEEDED = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


@dataclass(frozen=True)
class SignIn:
    """`auth` is for Streamlit. `trusted_issuers` has each issuer's domains. Addresses are in lower case."""

    auth: dict[str, Any]
    may_start_courses: frozenset[str]
    trusted_issuers: dict[str, frozenset[str]]

    @property
    def origin(self) -> str:
        return str(self.auth["redirect_uri"]).removesuffix("/oauth2callback")

    def trusts(self, claims: Mapping[str, object]) -> bool:
        """Some providers let people, or other organisations, put any address in the `email` claim."""
        if claims.get("email_verified") in (True, "true"):
            return True
        _, _, domain = str(claims.get("email")).rpartition("@")
        return domain.lower() in self.trusted_issuers.get(str(claims.get("iss")), ())


def sign_in() -> SignIn | None:
    """None where the dashboard is for this computer's user alone."""
    file = os.environ.get(SIGN_IN_VARIABLE)
    return _read(Path(file)) if file else None


@cache
def _read(file: Path) -> SignIn:
    try:
        given = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise StudytrailError(f"{file} is not valid TOML: {error}.") from error
    auth = given.get("auth", {})
    if missing := [name for name in _NEEDED if not isinstance(auth.get(name), str) or not auth[name]]:
        raise StudytrailError(f"{file} needs {', '.join(missing)} under [auth].")
    address = urlsplit(auth["redirect_uri"])
    if address.path != "/oauth2callback" or not (address.scheme == "https" or address.hostname in LOOPBACK):
        raise StudytrailError(f"In {file}, redirect_uri must be https://YOUR-HOST/oauth2callback.")
    if len(auth["cookie_secret"]) < 32:
        raise StudytrailError(f"In {file}, cookie_secret must be at least 32 random characters.")
    starters = _texts(given.get("may_start_courses", []), f"In {file}, may_start_courses", "head@example.edu")
    issuers = given.get("trusted_issuers", {})
    if not isinstance(issuers, dict):
        raise StudytrailError(f'In {file}, write [trusted_issuers], and under it "ISSUER" = ["example.edu"].')
    trusted = {
        issuer: _texts(domains, f"In {file}, each of the trusted_issuers", "example.edu")
        for issuer, domains in issuers.items()
    }
    return SignIn(auth, starters, trusted)


def _texts(given: object, what: str, example: str) -> frozenset[str]:
    if not isinstance(given, list) or not all(isinstance(text, str) for text in given):
        raise StudytrailError(f'{what} must have a list, such as ["{example}"].')
    return frozenset(text.strip().lower() for text in given)
