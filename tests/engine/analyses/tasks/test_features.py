import itertools
import math

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.sparse import random_array

from studytrail.engine.analyses.tasks.affinity import FEATURE_WEIGHTS, pooled_likeness
from studytrail.engine.analyses.tasks.episodes import gather_episodes
from studytrail.engine.analyses.tasks.evidence import gather_evidence
from studytrail.engine.analyses.tasks.features import pair_features
from studytrail.engine.api import Course
from studytrail.engine.demo.course import simulate
from studytrail.engine.store import facts
from studytrail.engine.store.connection import reading
from studytrail.engine.text.bags import gram
from studytrail.engine.text.concepts import ConceptNetwork
from studytrail.engine.text.terms import Language
from tests.builders import add

LOG = slice(0, 14)


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    course, tables = Course("Course", tmp_path_factory.mktemp("features") / "store"), simulate(students=3)
    for kind in ("activity", "concepts"):
        add(course, tables[kind])
    with reading(course.store) as connection:
        activity, resources, concepts = (
            load(connection, 1) for load in (facts.activity, facts.resources, facts.concepts)
        )
    return gather_evidence(gather_episodes(activity), resources, ConceptNetwork(concepts, Language()))


def one_pair(evidence, i, j):
    """Every feature that episodes i and j both have, worked out by itself."""

    def cosine(a, b):
        return a @ b / math.sqrt((a @ a) * (b @ b)) if a.any() and b.any() else None

    def positive(a, b):
        return None if cosine(a, b) is None else max(cosine(a, b), 0)

    def overlap(a, b):
        return len(set(a) & set(b)) / min(len(set(a)), len(set(b))) if a and b else None

    def rows(matrix, pair):
        return matrix[list(pair)].toarray()

    def over_pages(measure):
        return np.mean([measure(pair) or 0 for pair in itertools.product(*pages)]) if all(pages) else None

    queries, urls, code = evidence.queries, evidence.urls, evidence.code
    q, r, c = (of[[i, j]] for of in (evidence.query_of, evidence.results_of, evidence.code_of))
    pages = [evidence.opened[[episode]].indices.tolist() for episode in (i, j)]
    terms, changed = [set(queries.terms[at]) for at in q], [code.concept_lists[at] for at in c]
    return {
        "letters": cosine(*rows(evidence.letters, q)),
        "term_cosine": cosine(*rows(queries.weighted, q)),
        "term_edit": Levenshtein.normalized_similarity(*(" ".join(sorted(some)) for some in terms)),
        "term_jaccard": len(terms[0] & terms[1]) / len(terms[0] | terms[1]),
        "term_overlap": overlap(*terms),
        "concept_overlap": overlap(*(queries.concept_lists[at] for at in q)),
        "query_meaning": positive(*queries.meanings[q]),
        "url_cosine": over_pages(lambda pair: cosine(*rows(urls.weighted, pair))),
        "url_edit": over_pages(lambda pair: Levenshtein.normalized_similarity(*urls.spelled[list(pair)])),
        "page_meaning": over_pages(lambda pair: positive(*evidence.pages.meanings[list(pair)])),
        "page_concepts": cosine(*(rows(evidence.pages.concepts, some).sum(0) for some in pages)),
        "result_concepts": cosine(*rows(evidence.results.concepts, r)),
        "code_concepts": cosine(*rows(code.concepts, c)),
        "code_edit": Levenshtein.normalized_similarity(*changed) if all(changed) else None,
        "code_meaning": positive(*code.meanings[c]),
    }


def test_every_feature_and_their_pooling_equal_the_pair_by_pair_twin(evidence):
    features = list(pair_features(evidence, LOG))
    assert {feature.name for feature in features if feature.known.sum() > 1} == set(FEATURE_WEIGHTS) - {
        "sentence_meaning"
    }
    likeness = pooled_likeness(features, LOG.stop)
    for i, j in itertools.combinations(range(LOG.stop), 2):
        expected = {name: value for name, value in one_pair(evidence, i, j).items() if value is not None}
        found = {one.name: one.similarity[i, j] for one in features if one.known[i] and one.known[j]}
        assert found == pytest.approx(expected, abs=1e-5)
        weights = [FEATURE_WEIGHTS[name] for name in expected]
        assert likeness[i, j] == pytest.approx(np.average(list(expected.values()), weights=weights), abs=1e-5)


@pytest.mark.parametrize("chosen", [[], [3], [3, 3], [9, 0, 4, 4, 7]])
def test_gram_equals_the_matrix_product(chosen):
    rows = random_array((10, 30), density=0.2, format="csr", dtype=np.float32, rng=0)
    dense = rows.toarray()[chosen]
    np.testing.assert_allclose(gram(rows, np.array(chosen, np.int64)), dense @ dense.T, atol=1e-6)
