"""Finding a course's concepts in text."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from .terms import Language, words


def split_list(cell: object) -> list[str]:
    """The entries of a cell that lists several, parted by semicolons, bars, commas or lines."""
    if not isinstance(cell, str):
        return []
    return [entry.strip() for entry in re.split(r"[;|,\n]", cell) if entry.strip()]


class ConceptNetwork:
    """The teacher's concepts, by number. One with no group is a group by itself."""

    def __init__(self, concepts: pd.DataFrame, language: Language) -> None:
        self.language = language
        self.names: list[str] = concepts.concept.tolist()
        codes, groups = pd.factorize(concepts.group.fillna(concepts.concept))
        self.group_of = np.asarray(codes, np.int64)
        self.groups: list[str] = list(groups)
        self.spellings = [
            [name, *split_list(synonyms)]
            for name, synonyms in zip(self.names, concepts.synonyms, strict=True)
        ]
        self._starting_with: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
        for concept, spellings in enumerate(self.spellings):
            for parts in filter(None, map(words, spellings)):
                phrases = [parts]
                if len(parts) > 1:
                    # Run together as well: students type "arraylist" for ArrayList.
                    phrases.append(["".join(parts)])
                for phrase in phrases:
                    stems = language.stems(phrase)
                    self._starting_with[stems[0]].append((stems, concept))

    def mentions(self, some_words: list[str]) -> Iterator[tuple[int, int, int]]:
        """Each concept met, with the positions of its first word and of the word after its last."""
        if not self.names:
            return
        stems = self.language.stems(some_words)
        for at, stem in enumerate(stems):
            for phrase, concept in self._starting_with.get(stem, ()):
                if stems[at : at + len(phrase)] == phrase:
                    yield concept, at, at + len(phrase)

    def find(self, some_words: list[str]) -> list[int]:
        return sorted({concept for concept, _, _ in self.mentions(some_words)})
