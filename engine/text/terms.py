"""Text in any script, and code in any language, as words and as stemmed terms."""

from collections.abc import Iterator
from urllib.parse import unquote

import regex
import Stemmer

from .stop_words import LISTED_LANGUAGES, stop_list

LANGUAGES = tuple(sorted(set(Stemmer.algorithms()) & set(LISTED_LANGUAGES)))

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_RUN = regex.compile(f"[{_UNSPACED}]+")
# Identifiers part at their capitals and underscores: readCSVFile is read, csv, file.
_WORD = regex.compile(
    rf"[{_UNSPACED}]+|(?i:\bc\+\+|\b[cf]#)|\p{{Lu}}+(?=\p{{Lu}}\p{{Ll}}{{2}})|\p{{Lu}}*[\p{{Ll}}\p{{M}}]+|"
    rf"\p{{Lu}}[\p{{Lu}}\p{{M}}]*|[[\p{{Lo}}\p{{Lm}}\p{{Lt}}\p{{M}}]--[{_UNSPACED}]]+|\p{{N}}+",
    regex.V1,
)
_URL_FILLER = {"http", "https", "www", "com", "org", "net", "edu", "html", "htm", "php", "aspx", "index"}


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word in lower case, with where it stands. Scripts without spaces give pairs of characters."""
    for match in _WORD.finditer(text):
        start, end = match.span()
        if end - start > 2 and _UNSPACED_RUN.fullmatch(match[0]):
            yield from ((text[at : at + 2], at, at + 2) for at in range(start, end - 1))
        else:
            yield match[0].casefold(), start, end


def words(text: str) -> list[str]:
    if text.isascii():
        return [word.lower() for word in _WORD.findall(text)]
    return [word for word, _, _ in spans(text)]


def url_words(url: str) -> str:
    """The words of an address, without its query string or what every address has."""
    path = unquote(url.partition("#")[0].partition("?")[0])
    return " ".join(word for word in words(path) if word not in _URL_FILLER and not word.isdigit())


class Language:
    """Stemming and stop words. Text in another language passes through nearly untouched."""

    def __init__(self, name: str = "english") -> None:
        self._stemmer = Stemmer.Stemmer(name)
        self.stop_words = frozenset(word for entry in stop_list(name) for word in words(entry))

    def stems(self, some_words: list[str]) -> list[str]:
        return self._stemmer.stemWords(some_words)

    def terms(self, some_words: list[str]) -> list[str]:
        """Stems without stop words, unless that would leave nothing: "while" is a search too."""
        return self.stems([word for word in some_words if word not in self.stop_words] or some_words)
