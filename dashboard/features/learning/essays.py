"""Essays before and after, and where their new words were met."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.essays.concepts import marked_up, share_by_group
from studytrail.engine.analyses.essays.tables import ESSAY_CONCEPTS, ESSAYS, WORD_ORIGINS
from studytrail.engine.text.concepts import ConceptNetwork
from studytrail.engine.text.spelling import number
from studytrail.engine.text.terms import Language
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.markup import Figure
from ...ui.plot import plot
from ...ui.scope import Scope
from .concept_charts import ORIGIN_COLOURS, before_to_after, stacked_rows

_COUNTS = {"words": "Words", "concepts": "Concepts", "groups": "Concept groups"}
_NO_LIST = "There is no concept list. Upload one, or have one proposed in Course settings."
_METHOD = """
A concept is **addressed** if the essay has its name or a synonym, in any form of the word. A word is **new** if it
is in the second essay and not the first, leaving out common and very short words. It is traced to the pages and
transcripts that this student opened before writing. That shows where they could have met it, not where they learnt it.
"""


def network_of(course: CourseView) -> ConceptNetwork:
    """Made for each use, because a stemmer must not be shared between visitors' threads."""
    return ConceptNetwork(course.concepts(), Language(course.settings().language))


def class_essays(course: CourseView, scope: Scope) -> None:
    essays = _of_one_test(scope.of(course.table(ESSAYS)))
    if essays.empty:
        markup.empty(
            "Upload essays written before and after: a table, a quiz's essay answers, or a zip of submissions."
        )
        return
    test = essays.test.iloc[0]
    groups = network_of(course).groups
    matches = scope.of(course.table(ESSAY_CONCEPTS))
    matches = matches[matches.test == test]
    origins = scope.of(course.table(WORD_ORIGINS))
    origins = origins[origins.test == test]
    shares, both = share_by_group(essays, matches, groups)
    if not both:
        markup.empty("Nobody here has an essay from both before and after yet.")
        return
    means = essays[essays.duplicated("student", keep=False)].groupby("phase")[list(_COUNTS)].mean()
    cards = []
    for name, label in _COUNTS.items():
        if means[name].notna().all():
            change = f"{means[name].pre:.1f} → {means[name].post:.1f}"
            cards.append(Figure(label, change, f"mean of {counted(both, 'student')}"))
    markup.figures(*cards)
    addressed, met = st.columns(2, gap="large")
    with addressed:
        st.subheader("Who addresses each group")
        if groups:
            chart = before_to_after(shares.head(40), "Share of the class")
            plot(chart, "Each concept group, before and after")
        else:
            markup.empty(_NO_LIST)
    with met:
        st.subheader("Where new words were met")
        by_group = pd.crosstab(origins.concept_group, origins.origin) / both
        if len(by_group):
            chart = stacked_rows(by_group.head(40), ORIGIN_COLOURS, "New words for each student")
            plot(chart, "New words by group and origin")
        markup.quiet(_origins_in_words(origins) if len(origins) else "No new words.")
    markup.method_note(_METHOD)


def student_essays(course: CourseView, student: str) -> None:
    own = _of_one_test(course.table(ESSAYS, student))
    if own.empty:
        return
    test = own.test.iloc[0]
    network = network_of(course)
    matches = course.table(ESSAY_CONCEPTS, student)
    every = course.table(ESSAYS)
    for column, phase, heading in zip(
        st.columns(2, gap="large"), ("pre", "post"), ("Essay before", "Essay after"), strict=True
    ):
        with column:
            st.subheader(heading)
            if phase not in own.phase.to_numpy():
                markup.empty("Not handed in.")
                continue
            essay = own[own.phase == phase].iloc[0]
            typical = every.loc[(every.test == test) & (every.phase == phase), list(_COUNTS)].median()
            markup.quiet(
                " · ".join(
                    f"{label} {essay[name]:.0f} (class median {typical[name]:g})"
                    for name, label in _COUNTS.items()
                    if pd.notna(essay[name])
                )
            )
            addressed = matches.concept[(matches.test == test) & (matches.phase == phase)]
            _essay(course, essay, network, addressed.tolist())
    origins = course.table(WORD_ORIGINS, student)
    origins = origins[origins.test == test]
    if len(origins):
        st.subheader("New words, in the order met")
        markup.quiet(_origins_in_words(origins))
        rows = (
            (number(row.met), row.word, row.origin, row.source if pd.notna(row.met) else "–")
            for row in origins.head(300).itertuples()
        )
        markup.show(
            '<div class="trail-scroll" tabindex="0">{}</div>',
            markup.table(("Order", "Word", "Met in", "First source"), rows),
        )
    markup.method_note(_METHOD)


def _essay(course: CourseView, essay: pd.Series, network: ConceptNetwork, addressed: list[str]) -> None:
    mark = Markup('<mark title="{}">{}</mark>')
    pieces = (
        mark.format(concept, text) if concept in addressed else text
        for text, concept in marked_up(essay.text[:30_000], network)
    )
    markup.show('<p class="trail-prose trail-scroll" tabindex="0">{}</p>', Markup().join(pieces))
    if network.names:
        _overrule(course, essay, network.names, addressed)


def _overrule(course: CourseView, essay: pd.Series, concepts: list[str], found: list[str]) -> None:
    rulings = course.essay_rulings()
    own = rulings[
        (rulings.student == essay.student) & (rulings.test == essay.test) & (rulings.phase == essay.phase)
    ]
    # The results may not have caught up with the last ruling.
    verdicts = dict.fromkeys(found, True) | dict(zip(own.concept, own.is_addressed, strict=True))
    addressed = [name for name in concepts if verdicts.get(name)]
    key = (
        f"addressed-{course.students.key[essay.student]}-{essay.test}-{essay.phase}-{hash(tuple(addressed))}"
    )

    def overrule() -> None:
        chosen = set(st.session_state[key])
        changes = {concept: concept in chosen for concept in sorted(chosen ^ set(addressed))}
        course.correct.rule_on_essay(essay.student, essay.test, essay.phase, changes)

    st.multiselect(
        "Concepts addressed (add or remove to overrule)", concepts, addressed, key=key, on_change=overrule
    )


def _of_one_test(essays: pd.DataFrame) -> pd.DataFrame:
    tests = essays.test.unique()
    return essays[essays.test == st.selectbox("Essays of", tests, width=300)] if len(tests) > 1 else essays


def _origins_in_words(origins: pd.DataFrame) -> str:
    shares = origins.origin.value_counts(normalize=True).reindex(list(ORIGIN_COLOURS), fill_value=0)
    if shares["unknown"] == 1:
        return (
            "No new word was found in what was opened. Upload the resources' pages, documents or transcripts."
        )
    return (
        f"Of {counted(len(origins), 'new word')}, {shares['text']:.0%} were met in text, "
        f"{shares['video']:.0%} in video and {shares['both']:.0%} in both; {shares['unknown']:.0%} are of "
        "unknown origin."
    )
