"""Word vectors fitted on a course's own text."""

import math
from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec
from sklearn.preprocessing import normalize

DIMENSIONS = 48
# Words seen in training, over all epochs: a small course gets many epochs, a large one a sample.
_WORD_BUDGET = 400_000
_MOST_EPOCHS = 100
_FEWEST_EPOCHS = 2


def fit_vectors(sentences: Sequence[Sequence[str]], vocabulary: Sequence[str]) -> np.ndarray:
    """A unit vector for each term of `vocabulary`, or zeros for one met too seldom to place."""
    vectors = np.zeros((len(vocabulary), DIMENSIONS), np.float32)
    size = sum(map(len, sentences))
    stride = max(math.ceil(size * _FEWEST_EPOCHS / _WORD_BUDGET), 1)
    sample = sentences[::stride]
    # One worker: threads would race, and the same data must give the same tasks.
    model = Word2Vec(vector_size=DIMENSIONS, window=8, min_count=2, sg=1, workers=1, seed=0)
    model.build_vocab(sample)
    if len(model.wv) <= DIMENSIONS:
        return vectors
    epochs = min(_MOST_EPOCHS, _WORD_BUDGET * stride // size)
    model.train(sample, total_examples=len(sample), epochs=epochs)
    # Vectors from little text all lean one way; what tells them apart is the rest.
    fitted = normalize(model.wv.vectors - model.wv.vectors.mean(axis=0))
    for at, term in enumerate(vocabulary):
        if term in model.wv.key_to_index:
            vectors[at] = fitted[model.wv.key_to_index[term]]
    return vectors
