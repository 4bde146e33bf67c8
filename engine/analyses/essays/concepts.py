"""Essays before and after: the words, concepts and concept groups in each."""

import pandas as pd

from ...model.corrections import EssayRulings
from ...text.concepts import ConceptNetwork
from ...text.phases import DEFAULT_TEST
from ...text.terms import spans, words
from ..marks.counting import SettledMarks
from .tables import ESSAY_CONCEPTS

ESSAY = ["student", "test", "phase"]


def gather_essays(uploaded: pd.DataFrame, marks: SettledMarks) -> pd.DataFrame:
    """Those uploaded, and where there is none, the essay answers of a pre-test or post-test."""
    answers = (
        marks.answers.dropna(subset="response")
        .drop(columns=["test", "phase"])
        .merge(marks.pairs, on="assessment")
    )
    from_quizzes = answers.groupby(ESSAY, as_index=False).agg(
        text=("response", "\n\n".join), time=("time", "max"), time_is_date=("time_is_date", "last")
    )
    from_quizzes = from_quizzes.astype(uploaded.dtypes[from_quizzes.columns])
    every = pd.concat([uploaded.fillna({"test": DEFAULT_TEST}), from_quizzes])
    return every.drop_duplicates(ESSAY).sort_values(ESSAY, ignore_index=True)


def count_essays(
    essays: pd.DataFrame, network: ConceptNetwork, rulings: EssayRulings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The essays with their counts, and a row for each concept that an essay addresses."""
    added: dict[tuple[str, str, str], set[int]] = {}
    numbers = {name: at for at, name in enumerate(network.names)}
    for (student, test, phase, concept), counts in rulings.items():
        if counts and concept in numbers:
            added.setdefault((student, test, phase), set()).add(numbers[concept])
    sizes = []
    matches = []
    for student, test, phase, text in essays[[*ESSAY, "text"]].itertuples(index=False):
        candidates = added.get((student, test, phase), set()).union(network.find(words(text)))
        found = [
            at for at in sorted(candidates) if rulings.get((student, test, phase, network.names[at]), True)
        ]
        groups = network.group_of[found].tolist()
        sizes.append((_length_in_words(text), len(found), len(set(groups))))
        matches += [
            (student, test, phase, network.names[at], network.groups[group])
            for at, group in zip(found, groups, strict=True)
        ]
    counted = essays.join(pd.DataFrame(sizes, essays.index, ["words", "concepts", "groups"], dtype=float))
    if not network.names:
        # No concepts were looked for, which is not the same as finding none.
        counted = counted.assign(concepts=None, groups=None)
    return counted, pd.DataFrame(matches, columns=ESSAY_CONCEPTS.column_names)


def _length_in_words(text: str) -> int:
    spaced = len(text.split())
    if text.isascii():
        return spaced
    # Some scripts put no spaces between words.
    return max(spaced, len(words(text)) // 2)


def share_by_group(
    essays: pd.DataFrame, matches: pd.DataFrame, groups: list[str]
) -> tuple[pd.DataFrame, int]:
    """For one test: the share that addresses each group before and after, among those who wrote both."""
    written = essays.groupby("student").phase.nunique()
    both = written.index[written == 2]
    addressed = (
        matches[matches.student.isin(both)]
        .groupby(["concept_group", "phase"])
        .student.nunique()
        .unstack(fill_value=0)
    )
    counts = addressed.reindex(index=groups, columns=["pre", "post"], fill_value=0)
    return counts / max(len(both), 1), len(both)


def marked_up(text: str, network: ConceptNetwork) -> list[tuple[str, str | None]]:
    """The text in pieces, each with the concept that it matches, if any."""
    places = list(spans(text))
    starts = [start for _, start, _ in places]
    ends = [end for _, _, end in places]
    mentions = network.mentions([word for word, _, _ in places])
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for concept, first, last in sorted(mentions, key=_leftmost_and_longest):
        start = starts[first]
        end = ends[last - 1]
        if start >= done:
            pieces += [(text[done:start], None), (text[start:end], network.names[concept])]
            done = end
    return [*pieces, (text[done:], None)]


def _leftmost_and_longest(mention: tuple[int, int, int]) -> tuple[int, int]:
    _, first, last = mention
    return first, -last
