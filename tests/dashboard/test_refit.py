import sys

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import load_file

from studytrail.dashboard import cli
from studytrail.engine.analyses.gaze import network
from studytrail.engine.analyses.gaze import training as gaze_training
from studytrail.engine.analyses.recommending import ranker
from studytrail.engine.analyses.recommending import training as ranker_training


@pytest.fixture
def refit(monkeypatch, capsys):
    monkeypatch.setattr(gaze_training, "_STEPS", 5)
    monkeypatch.setattr(ranker_training, "_CLASS_SIZES", (15,))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["studytrail", "refit", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    shipped = [network.WEIGHTS.read_bytes(), ranker.WEIGHTS.read_bytes()]
    yield run
    assert [network.WEIGHTS.read_bytes(), ranker.WEIGHTS.read_bytes()] == shipped


def recording(folder, samples=1500, seed=0):
    folder.mkdir()
    time_ms = np.arange(samples)
    is_moving = time_ms % 300 < 30
    noise = np.random.default_rng(seed).normal(0, 0.01, samples)
    clock = pd.DataFrame({"recording": "one", "time_ms": time_ms})
    clock.assign(x=is_moving.cumsum() / 10, y=noise).to_csv(folder / "gaze.csv.gz", index=False)
    clock.assign(coder=np.where(is_moving, "saccade", "fixation")).to_csv(
        folder / "truth.csv.gz", index=False
    )
    return folder


def small_course(folder, opens=400, seed=0):
    folder.mkdir()
    random = np.random.default_rng(seed)
    activity = pd.DataFrame(
        {
            "student": random.integers(0, 12, opens),
            "time": pd.Timestamp("2026-01-05") + pd.to_timedelta(random.integers(0, 45, opens), unit="D"),
            "resource": random.integers(0, 60, opens),
            "count": 1,
        }
    )
    activity.to_csv(folder / "activity.csv.gz", index=False)
    scores = pd.DataFrame({"student": range(12), "time": "2026-01-12", "score": random.integers(0, 100, 12)})
    scores.to_csv(folder / "scores.csv", index=False)
    return folder


def shapes(path):
    return {name: weights.shape for name, weights in load_file(path).items()}


@pytest.mark.parametrize(
    ("name", "make", "shipped"),
    [("gaze", recording, network.WEIGHTS), ("recommendations", small_course, ranker.WEIGHTS)],
    ids=["gaze", "recommendations"],
)
def test_a_refit_repeats_learns_from_every_folder_and_fits_the_network(refit, tmp_path, name, make, shipped):
    first = make(tmp_path / "first")
    second = make(tmp_path / "second", seed=1)
    code, printed, _ = refit(name, first, second, "--output", tmp_path / "both")
    assert code == 0 and str(tmp_path / "both") in printed
    assert shapes(tmp_path / "both") == shapes(shipped)
    refit(name, first, second, "--output", tmp_path / "again")
    refit(name, first, "--output", tmp_path / "one")
    assert (tmp_path / "both").read_bytes() == (tmp_path / "again").read_bytes()
    assert (tmp_path / "both").read_bytes() != (tmp_path / "one").read_bytes()


@pytest.mark.parametrize(
    ("name", "folder", "output", "message"),
    [
        ("planning", "short", "weights", "Choose from: gaze, recommendations"),
        ("gaze", "nowhere", "weights", "no file called"),
        ("gaze", "short", "nowhere/weights", "cannot be written"),
        ("gaze", "short", "weights", "No recording has 1,500 samples"),
        ("gaze", "broken", "weights", "cannot be read"),
        ("recommendations", "quiet", "weights", "too little to learn from"),
        ("recommendations", "unmarked", "weights", "has no time, score"),
    ],
)
def test_unusable_input_is_explained_and_writes_nothing(refit, tmp_path, name, folder, output, message):
    recording(tmp_path / "short", samples=100)
    (recording(tmp_path / "broken") / "gaze.csv.gz").write_text("not compressed")
    small_course(tmp_path / "quiet", opens=10)
    (small_course(tmp_path / "unmarked") / "scores.csv").write_text("student\n1\n")
    code, _, complaint = refit(name, tmp_path / folder, "--output", tmp_path / output)
    assert code == 1 and message in complaint
    assert not (tmp_path / output).exists()
