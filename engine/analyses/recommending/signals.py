"""What the class's opening of resources says about what each student will open next."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

CANDIDATES = 48
_FADES = (0.7, 2, 5, 14)
# So many of an item's signals are rates, which are also set against the best candidate's.
_RATES = 11
# So many of the paths choose the candidates; the rest only help to order them.
_ROUGH_PATHS = 3


@dataclass(frozen=True)
class History:
    """An entry for each learner and item they opened, with how many days ago they first and last did.

    `standing` runs from 0 to 1 for each learner: how well they are doing.
    """

    learner: np.ndarray
    item: np.ndarray
    opens: np.ndarray
    first: np.ndarray
    last: np.ndarray
    standing: np.ndarray
    item_count: int

    @classmethod
    def of(cls, uses: pd.DataFrame, standing: pd.Series, items: pd.Index, today: pd.Timestamp) -> "History":
        """`standing` is indexed by learner, and has all who are in `uses`."""

        def days_ago(days: pd.Series) -> np.ndarray:
            return (today - days).dt.days.clip(lower=0).to_numpy(np.float32)

        return cls(
            learner=standing.index.get_indexer(uses.student),
            item=items.get_indexer(uses.resource),
            opens=uses.opens.to_numpy(np.float32),
            first=days_ago(uses["first"]),
            last=days_ago(uses["last"]),
            standing=standing.to_numpy(np.float32),
            item_count=len(items),
        )

    def matrix(self, values: np.ndarray, chosen: np.ndarray | slice = slice(None)) -> csr_array:
        where = (self.learner[chosen], self.item[chosen])
        return csr_array((values[chosen].astype(np.float32), where), (len(self.standing), self.item_count))

    def by_item(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.item, values, self.item_count)

    def by_learner(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.learner, values, len(self.standing))


class Signals:
    """Every signal is a share or a number of days, so that one ranker serves classes of any size."""

    def __init__(self, history: History) -> None:
        ones = np.ones_like(history.first)
        self._seen = history.matrix(ones)
        presence = np.zeros(len(history.standing))
        np.maximum.at(presence, history.learner, np.exp(-history.last / 10))
        self._usual_day = history.by_item(history.first) / np.maximum(history.by_item(ones), 1)
        lately = np.exp(-history.first / 7)
        self._place = history.by_learner(lately * self._usual_day[history.item]) / (
            history.by_learner(lately) + 1e-6
        )
        self._of_items = _item_signals(history, presence, self._usual_day)
        self._of_learners = _learner_signals(history, presence)
        self._paths = _paths(history, presence)

    def candidates(
        self, learners: np.ndarray, allowed: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each learner's likeliest unopened items, whether each is one at all, and the signals of each."""
        along = [start[learners] @ steps for start, steps in self._paths]
        uptake = np.exp(self._of_items[:, : len(_FADES)]).sum(axis=1) / 2
        rough = sum(along[:_ROUGH_PATHS], start=uptake)
        rough[~allowed | (self._seen[learners].toarray() > 0)] = -np.inf
        count = min(CANDIDATES, rough.shape[1])
        items = np.argpartition(-rough, count - 1, axis=1)[:, :count]
        is_open = np.isfinite(np.take_along_axis(rough, items, 1))
        pairs = np.stack([np.take_along_axis(path, items, 1) for path in along], axis=-1) * is_open[..., None]
        of_items = self._of_items[items]
        behind = np.arcsinh((self._usual_day[items] - self._place[learners, None]) / 7)
        own = np.broadcast_to(self._of_learners[learners, None], (*items.shape, self._of_learners.shape[1]))
        rates = of_items[..., :_RATES]
        best_rates = np.where(is_open[..., None], rates, -7).max(axis=1, keepdims=True)
        parts = [
            of_items,
            rates - best_rates,
            own,
            _log(pairs),
            pairs / (pairs.max(axis=1, keepdims=True) + 1e-6),
            behind[..., None],
        ]
        return items, is_open, np.concatenate(parts, axis=-1, dtype=np.float32)


def _log(shares: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(shares, 0) + 1e-3)


def _item_signals(history: History, presence: np.ndarray, usual_day: np.ndarray) -> np.ndarray:
    size = presence.sum() + 1
    present = history.by_item(presence[history.learner])
    began = [history.by_item(np.exp(-history.first / fade)) for fade in _FADES]
    used = [history.by_item(np.exp(-history.last / fade)) for fade in _FADES[:3]]
    began_lately = began[_FADES.index(5)]
    students = np.bincount(history.item, minlength=history.item_count)
    age = np.zeros(history.item_count)
    np.maximum.at(age, history.item, history.first)
    doing_well = history.standing[history.learner] - 0.5
    return np.column_stack(
        [
            # Of those who still could open it, the share who did.
            *(_log(count / (size - present + count + 1)) for count in began),
            *(_log(count / size) for count in (*began, *used, present)),
            np.log1p(students),
            np.log1p(began_lately),
            np.log1p(age),
            np.log1p(usual_day),
            history.by_item(np.log(history.opens)) / (students + 1),
            history.by_item(history.first > history.last) / (students + 1),
            history.by_item(doing_well * np.exp(-history.first / 7)) / (began_lately + 2),
            history.by_item(doing_well) / (students + 2),
        ]
    ).astype(np.float32)


def _learner_signals(history: History, presence: np.ndarray) -> np.ndarray:
    counts = [
        history.by_learner(np.exp(-days / fade))
        for days, fade in ((history.first, 7), (history.last, 7), (history.first, np.inf))
    ]
    relative = [np.log((count + 1) / (np.average(count, weights=presence + 1e-6) + 1)) for count in counts]
    class_size = np.full(len(presence), np.log1p(presence.sum()))
    return np.column_stack([*relative, presence, class_size]).astype(np.float32)


def _paths(history: History, presence: np.ndarray) -> list[tuple[csr_array, np.ndarray]]:
    """Ways from a learner's items to others: where each learner starts, and the steps between items."""
    ones = np.ones_like(history.first)
    # Those who are doing well count for up to three times as much as those who are not.
    voice = 0.5 + history.standing[history.learner]
    rarity = 1 / np.sqrt(history.by_item(presence[history.learner]) + 1)[history.item]

    def start(values: np.ndarray) -> csr_array:
        return history.matrix(values / (history.by_learner(values)[history.learner] + 1e-9))

    def steps(on: np.ndarray, to: np.ndarray) -> np.ndarray:
        together = history.matrix(on).T @ history.matrix(to).toarray()
        return together / (history.by_item(on)[:, None].astype(np.float32) + 1)

    recent = np.exp(-history.last / 5)
    very_recent = np.exp(-history.last / 2)
    new = np.exp(-history.first / 5)
    return [
        (start(recent * rarity), steps(recent, new * voice)),
        (start(new * rarity), steps(new, new * voice)),
        (start(new), _opened_next(history, voice)),
        (start(very_recent * rarity), steps(very_recent, very_recent)),
        (start(rarity**2), steps(ones, ones)),
    ]


def _opened_next(history: History, voice: np.ndarray) -> np.ndarray:
    """Of those who began one item while another was still new to them, the share who began that soon after."""
    period = history.first // 4
    shape = (history.item_count, history.item_count)
    followed = np.zeros(shape, np.float32)
    could = np.zeros(shape, np.float32)
    ones = np.ones_like(voice)
    for at in range(16):
        began = history.matrix(ones * 0.85**at, period == at).T
        followed += began @ history.matrix(voice, (period <= at) & (period >= at - 3)).toarray()
        could += began.sum(axis=1)[:, None] - began @ history.matrix(ones, period > at).toarray()
    return followed / (np.maximum(could, 0) + 2)
