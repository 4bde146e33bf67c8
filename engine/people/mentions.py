"""Finding people in free text, however their name is cased, accented, joined up or put in an address."""

import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple
from urllib.parse import unquote

import regex
from anyascii import anyascii

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_ESCAPED_LETTER = r"%[89a-fA-F]\p{AHex}"
_UPPER = r"(?:\p{Lu}\p{M}*)"
_LOWER = rf"(?:[\p{{L}}--\p{{Lu}}--[{_UNSPACED}]]\p{{M}}*|{_ESCAPED_LETTER})"
# "AmaraOkafor2" is Amara, Okafor and 2. In an address, %20 parts pieces as a space does.
_PIECE = regex.compile(
    rf"%[0-7]\p{{AHex}}(*SKIP)(*FAIL)|[{_UNSPACED}]\p{{M}}*|\p{{N}}+"
    rf"|{_UPPER}+(?={_UPPER}{_LOWER}{{2}})|{_UPPER}*{_LOWER}+|{_UPPER}+",
    regex.V1,
)
_WORD = regex.compile(r"\S+")
_ACCENT = regex.compile("[\u0300-\u036f]")
_PART_OF_A_FIGURE = regex.compile(r"(?<=\d[.,])|\d+(?:[.,]\d|\s?%(?!\p{AHex}{2}))")
_MOST_PIECES = 16
_WIDEST_GAP = len("%2C%20")
_LATIN = regex.compile(r"[\p{Latin}\p{M}]+")
# A spelling this long is seldom an accident at either end of a longer word, such as "okaforessay".
# Names in other scripts are more often inflected.
_SHORTEST_LATIN_INSIDE = 6
_SHORTEST_INSIDE = 4
_LONGEST_WORD = 40


class Mention(NamedTuple):
    start: int
    end: int
    key: str


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that puts no space between a family name and a given one."""
    return bool(regex.fullmatch(rf"[{_UNSPACED}\p{{M}}]+", word))


def key_of(spelling: str) -> str:
    """What all ways of writing one spelling have in common."""
    return "".join(_folded_pieces(spelling))


def beginnings_of(spellings: Iterable[str]) -> set[str]:
    """The keys after which one of the spellings may go on past a space or a mark."""
    return {start for spelling in spellings for start in accumulate(_folded_pieces(spelling)[:-1])}


class Finder:
    """Finds the spellings whose `keys` and `beginnings` it is given. They need only answer `in`.

    With `inside_words` it also finds one at the start or end of a longer word, which may be somebody else's name.
    """

    def __init__(
        self, keys: Container[str], beginnings: Container[str], *, inside_words: bool = False
    ) -> None:
        self._inside_words = inside_words
        self._keys = keys
        self._beginnings = beginnings
        self._is_of_interest = lru_cache(200_000)(self._may_begin_one)

    def find(self, text: str) -> list[Mention]:
        """The longest mention at each place, from the left."""
        if not any(map(self._is_of_interest, set(text.split()))):
            return []
        found: list[Mention] = []
        for word in _WORD.finditer(text):
            if not self._is_of_interest(word[0]):
                continue
            for piece in _PIECE.finditer(text, *word.span()):
                is_taken = bool(found) and piece.start() < found[-1].end
                if not is_taken and (mention := self._longest_from(text, piece.start())):
                    found.append(mention)
        return found

    def replace(self, text: str, stand_in: Callable[[str, str], str]) -> str:
        """`stand_in` is given each mention as it was written, and its key."""
        parts = []
        done = 0
        for start, end, key in self.find(text):
            parts += [text[done:start], stand_in(text[start:end], key)]
            done = end
        return "".join(parts) + text[done:]

    def _may_begin_one(self, word: str) -> bool:
        """Most words repeat and name nobody, so this is all the work that most texts need."""
        pieces = _folded_pieces(word)
        return any(
            key in self._keys or key in self._beginnings
            for first in range(len(pieces))
            for key in accumulate(pieces[first : first + _MOST_PIECES])
        ) or any(map(self._key_inside, pieces))

    def _longest_from(self, text: str, start: int) -> Mention | None:
        longest = None
        for end, key in self._runs_from(text, start):
            if key in self._keys and _can_be_a_person(text, start, end):
                longest = Mention(start, end, key)
        if longest is None and (piece := _PIECE.match(text, start)):
            inside = self._key_inside(_folded(piece[0]))
            return Mention(start, piece.end(), inside) if inside else None
        return longest

    def _runs_from(self, text: str, start: int) -> Iterator[tuple[int, str]]:
        """The end and the key of one piece, of two, and so on, while they could be one spelling."""
        key = ""
        end = start
        for piece in islice(_PIECE.finditer(text, start), _MOST_PIECES):
            gap = piece.start() - end
            if gap > _WIDEST_GAP or (gap and key not in self._beginnings):
                return
            key += _folded(piece[0])
            end = piece.end()
            yield end, key

    def _key_inside(self, piece: str) -> str:
        if not (self._inside_words and piece.isalpha() and len(piece) <= _LONGEST_WORD):
            return ""
        shortest = _SHORTEST_LATIN_INSIDE if piece.isascii() else _SHORTEST_INSIDE
        for length in range(len(piece) - 1, shortest - 1, -1):
            for end in (piece[:length], piece[-length:]):
                if end in self._keys:
                    return end
        return ""


def _can_be_a_person(text: str, start: int, end: int) -> bool:
    written = text[start:end]
    if written.isdigit():
        return not _PART_OF_A_FIGURE.match(text, start)
    # "An" and "To" are names; "an" and "to" are not.
    return not (len(written) <= 2 and written.isalpha() and written.islower())


def _folded_pieces(text: str) -> list[str]:
    return [_folded(piece) for piece in _PIECE.findall(text)]


def _folded(piece: str) -> str:
    if piece.isascii() and "%" not in piece:
        return piece.lower()
    letters = unquote(piece)
    if _LATIN.fullmatch(letters):
        # Unicode does not take ł, ø or ı apart into a letter and an accent.
        return anyascii(letters).lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", letters.casefold()))
