"""Placing searches in the course's knowledge network."""

import numpy as np

from .evidence import Evidence

_MEANING_WEIGHT = 0.7
_CODE_WEIGHT = 0.3
_FLOOR = 0.55


def concepts_searched(evidence: Evidence, log: slice) -> np.ndarray:
    """Each search's concept, or -1.

    It is the one with the highest 0.7 × semantic cosine + 0.3 × (in a group that is new in the code).
    A concept that the search names has cosine 1.
    """
    network = evidence.network
    texts = evidence.query_of[log]
    if not network.names:
        return np.full(len(texts), -1)
    meanings = evidence.queries.meanings if evidence.sentences is None else evidence.sentences
    cosine = meanings[texts] @ evidence.concept_meanings.T
    in_code = np.zeros((len(texts), len(network.groups)), bool)
    for at, (text, code) in enumerate(zip(texts.tolist(), evidence.code_of[log].tolist(), strict=True)):
        for concept in evidence.queries.concept_lists[text]:
            # Of several that are named, the closest in meaning.
            cosine[at, concept] = 1 + max(cosine[at, concept], 0) / 100
        for concept in evidence.code.concept_lists[code]:
            in_code[at, network.group_of[concept]] = True
    score = _MEANING_WEIGHT * cosine + _CODE_WEIGHT * in_code[:, network.group_of]
    return np.where(score.max(axis=1) >= _FLOOR, score.argmax(axis=1), -1)
