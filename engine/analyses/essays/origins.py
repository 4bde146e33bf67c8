"""Where a student could have met each word that is new in their second essay. It shows exposure, not cause."""

from collections.abc import Mapping
from functools import cache

import pandas as pd

from ...text.concepts import ConceptNetwork
from ...text.terms import Language, words

_COLUMNS = ["student", "test", "word", "origin", "source", "met", "concept_group"]


def content_words(text: str, language: Language) -> dict[str, str]:
    """Each stem with its first spelling, without stop words, numbers and very short words."""
    kept = [
        word
        for word in dict.fromkeys(words(text))
        if word not in language.stop_words
        and not word.isdigit()
        and len(word) >= (3 if word[0] < "\u0e00" else 2)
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
    language, listed = network.language, resources.set_index("resource")
    # Only a click's text is a page's words; a view's may be the name of an event.
    seen_text = opens[opens.action == "click"].dropna(subset="text").groupby("resource").text.last()
    texts = {**seen_text.to_dict(), **listed.text.dropna().to_dict()}
    titles = {**opens.groupby("resource").title.last().dropna().to_dict(), **listed.title.dropna().to_dict()}
    firsts = opens[
        opens.resource.isin(texts) | opens.resource.isin({resource for _, resource in words_read})
    ].drop_duplicates(["student", "resource"])
    by_student: dict[str, list[tuple[pd.Timestamp, pd.Timestamp, str, str]]] = {}
    for student, *row in zip(
        *(firsts[name].tolist() for name in ("student", "time", "day", "resource", "format")), strict=True
    ):
        by_student.setdefault(student, []).append((row[0], row[1], row[2], row[3]))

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
        for time, day, resource, form in by_student.get(essay.student, ()):
            if pd.notna(essay.time) and (day > essay.day if essay.time_is_date else time > essay.time):
                continue
            place = places(words_read.get((essay.student, resource), texts.get(resource, "")))
            for stem in sorted(new.keys() & place.keys(), key=place.__getitem__):
                sources.setdefault(stem, titles.get(resource, resource))
                forms.setdefault(stem, set()).add("video" if form == "video" else "text")
        order, groups = (
            {stem: at for at, stem in enumerate(sources, 1)},
            _groups_of_stems(essay.text, network),
        )
        for stem in (*sources, *(stem for stem in new if stem not in sources)):
            met_in = forms.get(stem, {"unknown"})
            origin = "both" if len(met_in) > 1 else next(iter(met_in))
            rows.append(
                (
                    essay.student,
                    essay.test,
                    new[stem],
                    origin,
                    sources.get(stem),
                    order.get(stem),
                    groups.get(stem),
                )
            )
    return pd.DataFrame(rows, columns=_COLUMNS)


def _groups_of_stems(text: str, network: ConceptNetwork) -> dict[str, str]:
    every = words(text) if network.names else []
    return {
        stem: network.groups[network.group_of[concept]]
        for concept, first, last in network.mentions(every)
        for stem in network.language.stems(every[first:last])
    }
