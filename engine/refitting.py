"""Fitting a shipped network again, on recordings or courses of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import torch
from safetensors.torch import save

from .analyses.gaze import network
from .analyses.gaze import training as gaze_training
from .analyses.recommending import ranker
from .analyses.recommending import training as ranker_training
from .errors import StudytrailError


@dataclass(frozen=True)
class _Network:
    """`files` has the columns of each file that a folder must hold."""

    files: dict[str, tuple[str, ...]]
    fit: Callable[[Sequence[Path]], dict[str, torch.Tensor]]
    shipped_weights: Path


_NETWORKS = {
    "gaze": _Network(gaze_training.FILES, gaze_training.weights_from, network.WEIGHTS),
    "recommendations": _Network(ranker_training.FILES, ranker_training.weights_from, ranker.WEIGHTS),
}


def refit(name: str, folders: Sequence[Path], output: Path | None = None) -> Path:
    """Fit the network `name`, and say where its weights were written: to `output`, or over the shipped ones."""
    if name not in _NETWORKS:
        raise StudytrailError(f'"{name}" cannot be refitted. Choose from: {", ".join(_NETWORKS)}.')
    chosen = _NETWORKS[name]
    output = output or chosen.shipped_weights
    # Fitting takes minutes, so whatever can be checked is checked first.
    if output.is_dir() or not output.parent.is_dir():
        raise StudytrailError(f"{output} cannot be written. Name a file in a folder that exists.")
    for folder in folders:
        for file, columns in chosen.files.items():
            _check_table(folder / file, columns)
    weights = chosen.fit(folders)
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise StudytrailError("The fit gave weights that are not numbers, so nothing was written.")
    output.write_bytes(save(weights))
    return output


def _check_table(path: Path, columns: Sequence[str]) -> None:
    needs = f"It needs the columns {', '.join(columns)}."
    if not path.is_file():
        raise StudytrailError(f"There is no file called {path}. {needs}")
    try:
        first_row = pd.read_csv(path, nrows=1)
    except (ValueError, OSError, EOFError) as error:
        raise StudytrailError(f"{path} cannot be read as a table. {needs}") from error
    missing = [column for column in columns if column not in first_row]
    if missing:
        raise StudytrailError(f"{path} has no {', '.join(missing)}. {needs}")
    if first_row.empty:
        raise StudytrailError(f"{path} has no rows.")
