"""Fitting the ranker, for `studytrail refit recommendations`.

Each folder is a course. The shipped weights come from OULAD's 2013 courses.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from ...errors import StudytrailError
from .catalogue import uses_of
from .signals import CANDIDATES, History, Signals

FILES = {
    "activity.csv.gz": ("student", "time", "resource", "count"),
    "scores.csv": ("student", "time", "score"),
}

# Fitted on one size alone, the ranker fails at the others.
_CLASS_SIZES = (15, 20, *[30] * 8, 50, 50, 100, 300, 5000, 5000)
_LEARNERS_A_CUT = 90
_EPOCHS = 8


def examples(folder: Path, random: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    """Signals, which candidates are real, and which were opened in the next fortnight."""
    opens = pd.read_csv(folder / "activity.csv.gz", parse_dates=["time"]).rename(columns={"time": "day"})
    scores = pd.read_csv(folder / "scores.csv", parse_dates=["time"])
    whole = uses_of(opens)
    for cut in opens.day.min() + pd.to_timedelta(np.arange(22, 200, 5), unit="D"):
        past = uses_of(opens[opens.day < cut])
        marks = scores[scores.time < cut].groupby("student").score.mean().rank(pct=True)
        coming = whole[whole["first"].between(cut, cut + pd.Timedelta(days=13))]
        for size in _CLASS_SIZES:
            learners = pd.Index(random.permutation(whole.student.unique())[:size])
            uses = past[past.student.isin(learners)]
            items = pd.Index(uses.resource.unique())
            if len(items) < CANDIDATES // 2:
                continue
            # Padded with negative ids, which no resource has.
            padding = -1 - np.arange(max(CANDIDATES - len(items), 0))
            items = items.append(pd.Index(padding))
            history = History.of(uses, marks.reindex(learners).fillna(0.5), items, cut - pd.Timedelta(days=1))
            asked = np.arange(min(len(learners), _LEARNERS_A_CUT))
            is_real = np.tile(items >= 0, (len(asked), 1))
            chosen, is_open, values = Signals(history).candidates(asked, is_real)
            truth = np.zeros((len(learners) + 1, len(items) + 1), bool)
            truth[learners.get_indexer(coming.student), items.get_indexer(coming.resource)] = True
            hits = np.take_along_axis(truth[asked], chosen, 1) & is_open
            has_hit = hits.any(1)
            yield values[has_hit].astype(np.float16), is_open[has_hit], hits[has_hit]


def fit(values: torch.Tensor, is_open: torch.Tensor, hits: torch.Tensor) -> dict[str, torch.Tensor]:
    torch.manual_seed(0)
    sample = values[::20].float().flatten(0, 1)
    middle = sample.mean(0)
    spread = sample.std(0)
    first = torch.nn.Linear(values.shape[2], 64)
    network = torch.nn.Sequential(
        first, torch.nn.ReLU(), torch.nn.Linear(64, 16), torch.nn.ReLU(), torch.nn.Linear(16, 1, bias=False)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, _EPOCHS * (len(values) // 256 + 1))
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(values)).split(256):
            standardised = (values[batch].float() - middle) / spread
            scores = network(standardised)[..., 0].masked_fill(~is_open[batch], -1e4)
            targets = hits[batch] / hits[batch].sum(1, keepdim=True)
            optimiser.zero_grad()
            loss = torch.nn.functional.cross_entropy(scores, targets)
            loss.backward()
            optimiser.step()
            schedule.step()
    # Folded into the first layer, so that the ranker takes its signals as they are.
    with torch.no_grad():
        first.weight.div_(spread)
        first.bias.sub_(first.weight @ middle)
    return network.state_dict()


def weights_from(folders: Sequence[Path]) -> dict[str, torch.Tensor]:
    random = np.random.default_rng(0)
    batches = [batch for folder in folders for batch in examples(folder, random)]
    if not any(len(values) for values, _, _ in batches):
        raise StudytrailError(
            f"There is too little to learn from. A course needs {CANDIDATES // 2} resources in use, "
            "and students who still open new ones after its first three weeks."
        )
    values, is_open, hits = zip(*batches, strict=True)
    return fit(
        torch.from_numpy(np.concatenate(values)),
        torch.from_numpy(np.concatenate(is_open)),
        torch.from_numpy(np.concatenate(hits)),
    )
