"""All that a course's episodes say, as arrays. Each distinct text is worked on once."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...model.formats import SITTING_GAP_SECONDS
from ...text.bags import bag_rows, rarity, unit_sparse
from ...text.code import code_as_words
from ...text.concepts import ConceptNetwork
from ...text.encoder import encode
from ...text.terms import url_words, words
from ...text.vectors import fit_vectors
from .episodes import Episodes

# Past these a text says no more about which task it belongs to, and only costs time.
_QUERY_CHARACTERS = 300
_TEXT_CHARACTERS = 2000
_EDIT_CHARACTERS = 64
_PAGES_PER_EPISODE = 10


class Texts:
    """Distinct texts as terms, concepts and, once `place`d, meanings."""

    def __init__(self, texts: Iterable[str], network: ConceptNetwork, needless: Collection[str] = ()) -> None:
        self.terms: list[tuple[str, ...]] = []
        self.concept_lists: list[tuple[int, ...]] = []
        for text in texts:
            text_words = words(text[:_TEXT_CHARACTERS])
            self.concept_lists.append(tuple(network.find(text_words)))
            terms = network.language.terms(_without(needless, text_words))
            self.terms.append(tuple(map(sys.intern, terms)))
        self.present, self.vocabulary = bag_rows(self.terms)
        self.weighted = unit_sparse(self.present, rarity(self.present))
        self.concepts, _ = bag_rows(self.concept_lists)
        self.meanings = np.zeros((len(self.terms), 0), np.float32)

    @cached_property
    def spelled(self) -> np.ndarray:
        spellings = [" ".join(sorted(set(terms))) for terms in self.terms]
        return np.array([spelling[:_EDIT_CHARACTERS] for spelling in spellings], object)

    def place(self, vectors: pd.DataFrame) -> None:
        rows = vectors.reindex(self.vocabulary or [""], fill_value=0).to_numpy(np.float32)
        sums = self.weighted @ rows
        lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
        sums /= np.maximum(lengths, 1e-12)[:, None]
        self.meanings = sums


@dataclass(frozen=True)
class Evidence:
    """`query_of`, `results_of` and `code_of` give each episode's text in `queries`, `results` and `code`.

    `opened` is episodes by pages. `urls` has each page's address, and `pages` all that is known of it.
    """

    clock: np.ndarray
    queries: Texts
    query_of: np.ndarray
    letters: csr_array
    opened: csr_array
    urls: Texts
    pages: Texts
    results: Texts
    results_of: np.ndarray
    code: Texts
    code_of: np.ndarray
    network: ConceptNetwork
    sentences: np.ndarray | None
    concept_meanings: np.ndarray
    needless: list[str]


def gather_evidence(
    episodes: Episodes, resources: pd.DataFrame, network: ConceptNetwork, encoder: str = ""
) -> Evidence:
    """An `encoder` adds its own meanings of the searches, which then also place them among the concepts."""
    count = len(episodes.queries)
    query_of, query_texts = pd.factorize(episodes.queries.text.str.slice(0, _QUERY_CHARACTERS))
    found = episodes.results.title.fillna("") + " " + episodes.results.text.fillna("")
    results_of, result_texts = _joined(found, episodes.results.episode, count)
    code_of, code_texts = _joined(episodes.snapshots.added, episodes.snapshots.episode, count)
    opened, addresses, page_texts = _pages(episodes.clicks, resources, count)

    needless = _needless_words(episodes.queries.student, query_of, query_texts)
    spellings = [", ".join(names) for names in network.spellings]
    queries = Texts(query_texts, network, needless)
    urls = Texts(addresses, network)
    pages = Texts(page_texts, network)
    results = Texts(result_texts, network)
    code = Texts((code_as_words(text[:_TEXT_CHARACTERS]) for text in code_texts), network)
    concepts = Texts(spellings, network)
    _fit_meanings(episodes.queries, query_of, opened, queries, pages, (results, code, concepts))
    sentences = None
    concept_meanings = concepts.meanings
    if encoder:
        plain = [
            " ".join(word for word in text.split() if word.lower() not in needless) or text
            for text in query_texts
        ]
        sentences, concept_meanings = np.split(encode(encoder, [*plain, *spellings]), [len(plain)])

    letters, _ = bag_rows(_letter_runs(_without(needless, words(text)), text) for text in query_texts)
    return Evidence(
        clock=episodes.queries.clock.to_numpy(),
        queries=queries,
        query_of=query_of,
        letters=unit_sparse(letters, rarity(letters)),
        opened=opened,
        urls=urls,
        pages=pages,
        results=results,
        results_of=results_of,
        code=code,
        code_of=code_of,
        network=network,
        sentences=sentences,
        concept_meanings=concept_meanings,
        needless=needless,
    )


def _without(needless: Collection[str], some_words: list[str]) -> list[str]:
    """A text of nothing but needless words keeps them."""
    if not needless:
        return some_words
    return [word for word in some_words if word not in needless] or some_words


def _needless_words(students: pd.Series, query_of: np.ndarray, texts: Sequence[str]) -> list[str]:
    """Words that nearly everyone adds to many searches, such as the language's name, and that so tell nothing."""
    present, vocabulary = bag_rows(words(text) for text in texts)
    student = pd.factorize(students)[0]
    searched = csr_array((np.ones(len(student)), (student, query_of)), shape=(student.max() + 1, len(texts)))
    uses = searched @ present
    in_many_searches = uses.sum(axis=0) >= len(student) / 5
    by_most_students = (uses > 0).sum(axis=0) >= max(5, 0.7 * uses.shape[0])
    return sorted(str(vocabulary[at]) for at in np.flatnonzero(in_many_searches & by_most_students))


def _fit_meanings(
    episodes: pd.DataFrame,
    query_of: np.ndarray,
    opened: csr_array,
    queries: Texts,
    pages: Texts,
    others: Sequence[Texts],
) -> None:
    starts = opened.indptr.tolist()
    page_of = opened.indices.tolist()

    def with_pages(query: int, pages_opened: list[int]) -> list[str]:
        """A search's terms, and the opening terms of the first pages that it led to."""
        terms = list(queries.terms[query])
        for page in pages_opened[:2]:
            terms += pages.terms[page][:12]
        return terms

    searches = (
        with_pages(query, page_of[start:end])
        for query, start, end in zip(query_of.tolist(), starts, starts[1:], strict=False)
    )
    long_pages = [terms for terms in pages.terms if len(terms) > 30]
    sentences: list[Sequence[str]] = [
        *_sittings(episodes, searches),
        *long_pages,
        *(terms for texts in others for terms in texts.terms),
    ]
    every = (queries, pages, *others)
    vocabulary = sorted({str(term) for texts in every for term in texts.vocabulary})
    vectors = pd.DataFrame(fit_vectors(sentences, vocabulary), index=vocabulary)
    for texts in every:
        texts.place(vectors)


def _joined(texts: pd.Series, episode: pd.Series, count: int) -> tuple[np.ndarray, Sequence[str]]:
    joined = [""] * count
    for at, text in zip(episode.tolist(), texts.tolist(), strict=True):
        if text and len(joined[at]) < _TEXT_CHARACTERS:
            joined[at] += f"{text}\n"
    return pd.factorize(np.array(joined, object))


def _pages(
    clicks: pd.DataFrame, resources: pd.DataFrame, count: int
) -> tuple[csr_array, list[str], list[str]]:
    clicks = clicks.assign(page=clicks.url.fillna(clicks.resource)).dropna(subset="page")
    clicks = clicks.drop_duplicates(["episode", "page"]).groupby("episode").head(_PAGES_PER_EPISODE)
    page, names = pd.factorize(clicks.page)
    opened = csr_array((np.ones(len(page), np.float32), (clicks.episode, page)), shape=(count, len(names)))
    seen = clicks.groupby("page")[["title", "text"]].first().reindex(names)
    listed_pages = resources.url.fillna(resources.resource)
    listed = resources.set_index(listed_pages).groupby(level=0).first().reindex(names)
    addresses = [url_words(name) for name in names]
    titles = seen.title.fillna(listed.title).fillna("")
    bodies = listed.text.fillna(seen.text).fillna("")
    page_texts = [f"{text} {address}" for text, address in zip(titles + " " + bodies, addresses, strict=True)]
    return opened, addresses, page_texts


def _sittings(queries: pd.DataFrame, searches: Iterator[list[str]]) -> list[list[str]]:
    """Searches made in one sitting as one sentence, so that words searched for together end up close."""
    begins = (queries.log.diff() != 0) | (queries.clock.diff() > SITTING_GAP_SECONDS)
    sentences: list[list[str]] = []
    for begin, terms in zip(begins.tolist(), searches, strict=True):
        if begin or len(sentences[-1]) > 200:
            sentences.append([])
        sentences[-1] += terms
    return sentences


def _letter_runs(some_words: list[str], text: str) -> list[str]:
    """Runs of 3 to 5 letters within words, which survive misspelling. A search like ">>=" has no words."""
    padded = [f" {word} " for word in some_words or text.split()]
    return [
        word[at : at + size] for word in padded for size in (3, 4, 5) for at in range(len(word) - size + 1)
    ]
