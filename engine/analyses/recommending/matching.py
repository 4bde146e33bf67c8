"""Resources for what a student needs: weak concepts, unfinished tasks, and searches that ended well for others."""

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.concepts import ConceptNetwork, split_list
from ...text.terms import words
from ...text.wording import counted, shortened
from ..marks.questions import WEAK
from ..tasks.needs import ending_pages
from .catalogue import FEWEST_STUDENTS_FOR_A_PAGE, Catalogue

_CLOSE_ENOUGH = 0.45
# What a word counts for when it is in a resource's text, but not in its title or concepts.
_IN_TEXT_ONLY = 0.7
_CHOICES = 4
_LONGEST_TEXT = 200_000


def offers_for_needs(
    mastery: pd.DataFrame,
    tasks: pd.DataFrame,
    needs: pd.DataFrame,
    catalogue: Catalogue,
    network: ConceptNetwork,
) -> pd.DataFrame:
    """Several offers for each `want` of each student, the most pressing first."""
    if catalogue.items.empty:
        return pd.DataFrame()
    wants = [weak_concepts(mastery), unfinished_tasks(tasks)]
    return pd.concat([what_ended_it_for_others(needs, catalogue), for_topics(wants, catalogue, network)])


def weak_concepts(mastery: pd.DataFrame) -> pd.DataFrame:
    """student, topic, reason; the weakest first."""
    weak = mastery[mastery.share <= WEAK].sort_values(["share", "concept"])
    reasons = [
        f"Scored {row.share:.0%} on {counted(row.questions, 'question')} about {row.concept}"
        for row in weak.itertuples()
    ]
    return weak.assign(topic=weak.concept, reason=reasons)[["student", "topic", "reason"]]


def unfinished_tasks(tasks: pd.DataFrame) -> pd.DataFrame:
    """student, topic, reason; the latest first."""
    left = tasks[tasks.unfinished].sort_values("time", ascending=False, kind="stable")
    reasons = [f"Left the task “{shortened(title, 60)}” unfinished" for title in left.title]
    return left.assign(topic=left.title, reason=reasons)[["student", "topic", "reason"]]


def for_topics(kinds: list[pd.DataFrame], catalogue: Catalogue, network: ConceptNetwork) -> pd.DataFrame:
    """The few resources that fit each wanted topic best, those that the student has not opened first."""
    if not any(map(len, kinds)):
        return pd.DataFrame()
    # Each student's most pressing of each kind, then the second, and so on.
    wants = pd.concat(kind.assign(turn=kind.groupby("student").cumcount()) for kind in kinds if len(kind))
    wants = (
        wants.sort_values("turn", kind="stable")
        .groupby("student")
        .head(_CHOICES)
        .reset_index(drop=True)
        .reset_index(names="want")
    )
    offers = wants.merge(_fitting(wants.topic.unique().tolist(), catalogue.items, network), on="topic")
    offers = offers.merge(catalogue.uses[["student", "resource", "opens"]], how="left")
    offers["is_review"] = offers.opens.notna()
    offers["reason"] = offers.reason.mask(offers.is_review, offers.reason + "; opened before, to review")
    return offers.sort_values(["want", "is_review"], kind="stable")[
        ["student", "want", "resource", "topic", "reason"]
    ]


def _fitting(topics: list[str], items: pd.DataFrame, network: ConceptNetwork) -> pd.DataFrame:
    """By the concepts listed for a resource, and by how much of the topic's rarer words it has."""
    from ...text.bags import bag_rows, rarity

    def clues_of(text: str) -> list[object]:
        some = words(text[:_LONGEST_TEXT])
        return [*network.language.terms(some), *network.find(some)]

    about = items.title + " " + items.concepts.fillna("")
    with_text = about + " " + items.text.fillna("")
    bags, _ = bag_rows(map(clues_of, [*topics, *about, *with_text]))
    wanted = bags[: len(topics)]
    headed = bags[len(topics) : -len(items)]
    whole = bags[-len(items) :]
    # Words that no resource has still count, so that one shared word is not a match.
    wanted = wanted.multiply(np.minimum(rarity(whole), np.log1p(len(items)))).tocsr()
    fit = (wanted @ (_IN_TEXT_ONLY * whole + (1 - _IN_TEXT_ONLY) * headed).T).tocoo()
    pairs = pd.DataFrame(
        {
            "topic": np.array(topics, object)[fit.row],
            "resource": items.index[fit.col],
            "fit": (fit.data / wanted.sum(axis=1)[fit.row]).round(3),
        }
    )
    declared = {
        (name.casefold(), resource)
        for resource, cell in items.concepts.dropna().items()
        for name in split_list(cell)
    }
    pairs = pairs[pairs.fit >= _CLOSE_ENOUGH].astype({"topic": "str"})
    pairs["fit"] += [
        (topic.casefold(), resource) in declared
        for topic, resource in zip(pairs.topic, pairs.resource, strict=True)
    ]
    pairs["students"] = lookup(pairs.resource, items.students)
    best = pairs.sort_values(["fit", "students", "resource"], ascending=[False, False, True])
    return best.groupby("topic").head(_CHOICES)[["topic", "resource"]]


def what_ended_it_for_others(needs: pd.DataFrame, catalogue: Catalogue) -> pd.DataFrame:
    """For a search that a student is still stuck on. Nothing here says what another student typed."""
    if needs.empty:
        return pd.DataFrame()
    pages = ending_pages(needs)
    pages = pages[pages.students >= FEWEST_STUDENTS_FOR_A_PAGE]
    by_url = (
        catalogue.items.dropna(subset="url").reset_index().drop_duplicates("url").set_index("url").resource
    )
    pages = pages.assign(resource=lookup(pages.last_url, by_url)).dropna(subset="resource")
    offers = needs.loc[needs.stuck & needs.last_url.isna(), ["student", "need"]].merge(pages, on="need")
    reasons = [f"Ended the same search for {counted(count, 'classmate')}" for count in offers.students]
    return offers.assign(want=-1 - offers.need, reason=pd.array(reasons, "str"))[
        ["student", "want", "resource", "reason"]
    ]
