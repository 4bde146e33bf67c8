"""An optional pretrained sentence encoder. It runs on this computer; only the model itself is ever downloaded."""

import os
from collections.abc import Sequence

import numpy as np

from ..errors import StudytrailError

SUGGESTED_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def encode(name: str, texts: Sequence[str]) -> np.ndarray:
    """A unit vector for each text. `name` is a model on huggingface.co, or a folder."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise StudytrailError(
            'The sentence encoder is an extra. Install it with pip install ".[encoder]", or turn it off.'
        ) from None
    # The copy on this computer first, so that the network is needed only once.
    for only_local in (True, False):
        try:
            model = SentenceTransformer(name, device="cpu", local_files_only=only_local)
        except (OSError, ValueError):
            continue
        return model.encode(list(texts), batch_size=128, normalize_embeddings=True, show_progress_bar=False)
    raise StudytrailError(
        f'The sentence encoder "{name}" cannot be loaded. Check its name or folder, or turn it off.'
    )
