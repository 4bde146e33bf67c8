"""Where a student could have met each word that is new in their second essay. It shows exposure, not cause."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import pandas as pd

from ...text.concepts import ConceptNetwork
from ...text.terms import Language, words
from .tables import WORD_ORIGINS

# From Thai onwards, scripts have real words of two characters.
_FIRST_DENSE_SCRIPT = "\u0e00"


class _Opening(NamedTuple):
    student: str
    time: pd.Timestamp
    day: pd.Timestamp
    resource: str
    format: str


def content_words(text: str, language: Language) -> dict[str, str]:
    """Each stem with its first spelling, without stop words, numbers and very short words."""
    kept = [
        word
        for word in dict.fromkeys(words(text))
        if word not in language.stop_words
        and not word.isdigit()
        and len(word) >= (3 if word[0] < _FIRST_DENSE_SCRIPT else 2)
    ]
    return dict(zip(reversed(language.stems(kept)), reversed(kept), strict=True))


def word_origins(
    essays: pd.DataFrame,
    opens: pd.DataFrame,
    resources: pd.DataFrame,
    network: ConceptNetwork,
    words_read: Mapping[tuple[str, str], str],
) -> pd.DataFrame:
    """A row for each new word. `met` is its place in the order in which the student met them.

    `essays` and `opens` have a `day`. Where gaze shows which words of a resource a student read, only those count.
    """
    language = network.language
    listed = resources.set_index("resource")
    # Only a click's text is a page's words; a view's may be the name of an event.
    seen_text = opens[opens.action == "click"].dropna(subset="text").groupby("resource").text.last()
    texts = seen_text.to_dict() | listed.text.dropna().to_dict()
    seen_titles = opens.groupby("resource").title.last()
    titles = seen_titles.dropna().to_dict() | listed.title.dropna().to_dict()
    has_words = opens.resource.isin(texts) | opens.resource.isin({resource for _, resource in words_read})
    openings = _first_openings(opens[has_words])

    @cache
    def places(text: str) -> dict[str, int]:
        return {stem: -at for at, stem in enumerate(content_words(text, language))}

    before = essays[essays.phase == "pre"].set_index(["student", "test"]).text.to_dict()
    rows = []
    for essay in essays[essays.phase == "post"].itertuples():
        if (essay.student, essay.test) not in before:
            continue
        old = content_words(before[essay.student, essay.test], language)
        new = {
            stem: word
            for stem, word in reversed(content_words(essay.text, language).items())
            if stem not in old
        }
        sources: dict[str, str] = {}
        forms: dict[str, set[str]] = {}
        for opening in openings.get(essay.student, ()):
            if _is_after(opening, essay):
                continue
            resource = opening.resource
            place = places(words_read.get((essay.student, resource), texts.get(resource, "")))
            for stem in sorted(new.keys() & place.keys(), key=place.__getitem__):
                sources.setdefault(stem, titles.get(resource, resource))
                forms.setdefault(stem, set()).add("video" if opening.format == "video" else "text")
        order = {stem: at for at, stem in enumerate(sources, 1)}
        groups = _groups_of_stems(essay.text, network)
        never_met = [stem for stem in new if stem not in sources]
        for stem in [*sources, *never_met]:
            met_in = forms.get(stem, {"unknown"})
            rows.append(
                {
                    "student": essay.student,
                    "test": essay.test,
                    "word": new[stem],
                    "origin": "both" if len(met_in) > 1 else next(iter(met_in)),
                    "source": sources.get(stem),
                    "met": order.get(stem),
                    "concept_group": groups.get(stem),
                }
            )
    return WORD_ORIGINS.select(pd.DataFrame(rows))


def _first_openings(opens: pd.DataFrame) -> dict[str, list[_Opening]]:
    firsts = opens.drop_duplicates(["student", "resource"])
    columns = [firsts[name].tolist() for name in _Opening._fields]
    by_student: dict[str, list[_Opening]] = {}
    for opening in map(_Opening, *columns):
        by_student.setdefault(opening.student, []).append(opening)
    return by_student


def _is_after(opening: _Opening, essay: pd.Series) -> bool:
    if pd.isna(essay.time):
        return False
    if essay.time_is_date:
        return opening.day > essay.day
    return opening.time > essay.time


def _groups_of_stems(text: str, network: ConceptNetwork) -> dict[str, str]:
    every = words(text) if network.names else []
    return {
        stem: network.groups[network.group_of[concept]]
        for concept, first, last in network.mentions(every)
        for stem in network.language.stems(every[first:last])
    }
