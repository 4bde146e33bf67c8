"""How alike each two episodes of a log are, feature by feature. Every feature runs from 0 to 1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from ...text.bags import gram
from .evidence import Evidence, Texts


class Feature(NamedTuple):
    """`known` marks the episodes that the feature can speak of: no clicks means unknown, not different."""

    name: str
    similarity: np.ndarray
    known: np.ndarray


def pair_features(evidence: Evidence, log: slice) -> Iterator[Feature]:
    """The fourteen features of the two task papers, and `letters`. One that no pair has is left out."""
    yield from _query_features(evidence, evidence.query_of[log])
    yield from _click_features(evidence, evidence.opened[log])
    yield from _concept_cosine("result_concepts", evidence.results, evidence.results_of[log])
    yield from _code_features(evidence.code, evidence.code_of[log])


def _query_features(evidence: Evidence, chosen: np.ndarray) -> Iterator[Feature]:
    queries = evidence.queries
    yield Feature("letters", gram(evidence.letters, chosen), np.ones(len(chosen), bool))
    shared = gram(queries.present, chosen)
    sizes = shared.diagonal()
    worded = sizes > 0
    yield Feature("term_cosine", gram(queries.weighted, chosen), worded)
    yield Feature("term_edit", _edit_similarity(queries.spelled[chosen]), worded)
    yield Feature("term_jaccard", shared / np.maximum(sizes[:, None] + sizes - shared, 1), worded)
    yield Feature("term_overlap", _overlap(shared), worded)
    if queries.concepts.nnz:
        concepts = gram(queries.concepts, chosen)
        yield Feature("concept_overlap", _overlap(concepts), concepts.diagonal() > 0)
    yield _semantic("query_meaning", queries.meanings[chosen])
    if evidence.sentences is not None:
        yield _semantic("sentence_meaning", evidence.sentences[chosen])


def _click_features(evidence: Evidence, opened: csr_array) -> Iterator[Feature]:
    if not opened.nnz:
        return
    pages, local = np.unique(opened.indices.astype(np.int64), return_inverse=True)
    counts = np.diff(opened.indptr)
    page_shares = np.repeat(1 / np.maximum(counts, 1), counts).astype(np.float32)
    shares = csr_array((page_shares, local, opened.indptr), shape=(len(counts), len(pages)))

    def mean_over_pages(name: str, between_pages: np.ndarray) -> Feature:
        return Feature(name, shares @ (shares @ between_pages).T, counts > 0)

    yield mean_over_pages("url_cosine", gram(evidence.urls.weighted, pages))
    yield mean_over_pages("url_edit", _edit_similarity(evidence.urls.spelled[pages]))
    meanings = _semantic("", evidence.pages.meanings[pages])
    if meanings.known.any():
        yield mean_over_pages("page_meaning", meanings.similarity)
    if evidence.pages.concepts.nnz:
        shared_concepts = mean_over_pages("", gram(evidence.pages.concepts, pages))
        yield _cosine("page_concepts", shared_concepts.similarity)


def _code_features(code: Texts, chosen: np.ndarray) -> Iterator[Feature]:
    for cosine in _concept_cosine("code_concepts", code, chosen):
        yield cosine
        yield Feature("code_edit", _edit_similarity([code.concept_lists[at] for at in chosen]), cosine.known)
    if code.present.nnz:
        yield _semantic("code_meaning", code.meanings[chosen])


def _concept_cosine(name: str, texts: Texts, chosen: np.ndarray) -> Iterator[Feature]:
    if texts.concepts.nnz:
        yield _cosine(name, gram(texts.concepts, chosen))


def _cosine(name: str, products: np.ndarray) -> Feature:
    lengths = np.sqrt(products.diagonal())
    return Feature(name, products / np.maximum(np.outer(lengths, lengths), 1e-12), lengths > 0)


def _overlap(shared: np.ndarray) -> np.ndarray:
    sizes = np.maximum(shared.diagonal(), 1)
    return shared / np.minimum(sizes[:, None], sizes)


def _semantic(name: str, meanings: np.ndarray) -> Feature:
    return Feature(name, np.clip(meanings @ meanings.T, 0, 1), np.abs(meanings).sum(axis=1) > 0)


def _edit_similarity(sequences: Sequence[object] | np.ndarray) -> np.ndarray:
    return cdist(sequences, sequences, scorer=Levenshtein.normalized_similarity, dtype=np.float32)
