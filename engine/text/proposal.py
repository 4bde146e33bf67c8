"""A first concept list from a course's resources, for the teacher to edit."""

import math
import re
from collections import Counter
from itertools import pairwise

import pandas as pd

from .terms import Language, words

_MOST_RESOURCES, _MOST_CONCEPTS, _EACH, _CHARACTERS = 200, 80, 5, 50_000


def propose_concepts(resources: pd.DataFrame, language: Language) -> pd.DataFrame:
    """The words and word pairs that a resource dwells on and the others do not, grouped under its title."""
    worded = resources.dropna(subset="text").head(_MOST_RESOURCES)
    titles = worded.title.fillna(worded.resource).tolist()
    spellings: dict[tuple[str, ...], str] = {}
    counts = [
        _phrases(f"{title}. {text[:_CHARACTERS]}", language, spellings)
        for title, text in zip(titles, worded.text, strict=True)
    ]
    spread = Counter(phrase for some in counts for phrase in some)
    candidates = [
        (
            math.log1p(count) * math.log(1 + len(counts) / spread[phrase]) * (1.6 if len(phrase) > 1 else 1),
            title,
            phrase,
        )
        for title, some in zip(titles, counts, strict=True)
        for phrase, count in some.items()
        if count > 1
    ]
    chosen: dict[tuple[str, ...], str] = {}
    used: Counter[object] = Counter()
    for _, title, phrase in sorted(candidates, key=lambda candidate: -candidate[0]):
        has_room = used[title] < max(_EACH, 20 // len(titles)) and len(chosen) < _MOST_CONCEPTS
        if has_room and phrase not in chosen and not any(used[title, stem] for stem in phrase):
            chosen[phrase] = title
            used.update([title, *((title, stem) for stem in phrase)])
    rows = sorted(
        ((spellings[phrase], title, None) for phrase, title in chosen.items()),
        key=lambda row: titles.index(row[1]),
    )
    return pd.DataFrame(rows, columns=["concept", "group", "synonyms"], dtype="str")


def _phrases(
    text: str, language: Language, spellings: dict[tuple[str, ...], str]
) -> Counter[tuple[str, ...]]:
    found: Counter[tuple[str, ...]] = Counter()
    for clause in map(words, re.split(r"[.,;:!?\n()]", text)):
        kept = [
            (stem, word) if word not in language.stop_words and len(word) > 2 and not word.isdigit() else None
            for stem, word in zip(language.stems(clause), clause, strict=True)
        ]
        for parts in (*zip(kept), *pairwise(kept)):
            if present := [part for part in parts if part] * all(parts):
                phrase = tuple(stem for stem, _ in present)
                spellings.setdefault(phrase, " ".join(word for _, word in present))
                found[phrase] += 1
    return found
