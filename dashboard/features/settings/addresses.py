"""Email addresses as people paste them, from a mail program or a spreadsheet."""

import re

from studytrail.engine.errors import StudytrailError

_PIECE = re.compile(r'"[^"]*"|<[^<>]*>|[^\s,<]+|<')
_ADDRESS = re.compile(r"\w[\w.!#$%&'*+/=?^{|}~-]*@[\w-]+(\.[\w-]+)*")


def pasted_addresses(text: str) -> list[str]:
    """Each address once, in lower case. Anything that is neither an address nor its name is refused."""
    found = [address for entry in re.split(r"[;\r\n]", text) for address in _addresses_in(entry)]
    return list(dict.fromkeys(found))


def _addresses_in(entry: str) -> list[str]:
    pieces: list[str] = []
    for piece in _PIECE.findall(entry):
        if piece.startswith("<"):
            # The words before <a@x.org> are its owner's name.
            while pieces and (pieces[-1].startswith('"') or "@" not in pieces[-1]):
                pieces.pop()
        pieces.append(piece)
    return [_checked(piece) for piece in pieces]


def _checked(piece: str) -> str:
    address = piece.strip("<>\"' ").lower().removeprefix("mailto:")
    if not _ADDRESS.fullmatch(address):
        raise StudytrailError(
            f'"{piece}" is not an email address. Write ann@example.edu, or Ann Lee <ann@example.edu>.'
        )
    return address
