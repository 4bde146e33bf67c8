"""A first concept list from a course's resources, for the teacher to edit."""

import math
import re
from collections import Counter
from typing import NamedTuple

import pandas as pd

from .terms import Language, words

_MOST_RESOURCES = 200
_MOST_CONCEPTS = 80
_FROM_EACH_RESOURCE = 5
_CHARACTERS = 50_000


class _Candidate(NamedTuple):
    worth: float
    title: str
    phrase: tuple[str, ...]


def propose_concepts(resources: pd.DataFrame, language: Language) -> pd.DataFrame:
    """The words and word pairs that a resource dwells on and the others do not, grouped under its title."""
    worded = resources.dropna(subset="text").head(_MOST_RESOURCES)
    titles = worded.title.fillna(worded.resource).tolist()
    spellings: dict[tuple[str, ...], str] = {}
    counts = [
        _phrases(f"{title}. {text[:_CHARACTERS]}", language, spellings)
        for title, text in zip(titles, worded.text, strict=True)
    ]
    spread = Counter(phrase for phrases in counts for phrase in phrases)
    candidates = []
    for title, phrases in zip(titles, counts, strict=True):
        for phrase, count in phrases.items():
            if count > 1:
                rarity = math.log(1 + len(counts) / spread[phrase])
                pair_bonus = 1.6 if len(phrase) > 1 else 1
                candidates.append(_Candidate(math.log1p(count) * rarity * pair_bonus, title, phrase))
    chosen: dict[tuple[str, ...], str] = {}
    used: Counter[object] = Counter()
    for _, title, phrase in sorted(candidates, key=lambda candidate: -candidate.worth):
        has_room = used[title] < max(_FROM_EACH_RESOURCE, 20 // len(titles)) and len(chosen) < _MOST_CONCEPTS
        if has_room and phrase not in chosen and not any(used[title, stem] for stem in phrase):
            chosen[phrase] = title
            used.update([title, *((title, stem) for stem in phrase)])
    in_resource_order = sorted(chosen, key=lambda phrase: titles.index(chosen[phrase]))
    rows = [(spellings[phrase], chosen[phrase], None) for phrase in in_resource_order]
    return pd.DataFrame(rows, columns=["concept", "group", "synonyms"], dtype="str")


def _phrases(
    text: str, language: Language, spellings: dict[tuple[str, ...], str]
) -> Counter[tuple[str, ...]]:
    found: Counter[tuple[str, ...]] = Counter()
    for clause in map(words, re.split(r"[.,;:!?\n()]", text)):
        stems = language.stems(clause)
        is_telling = [
            word not in language.stop_words and len(word) > 2 and not word.isdigit() for word in clause
        ]
        for length in (1, 2):
            for start in range(len(clause) - length + 1):
                span = slice(start, start + length)
                if all(is_telling[span]):
                    phrase = tuple(stems[span])
                    spellings.setdefault(phrase, " ".join(clause[span]))
                    found[phrase] += 1
    return found
