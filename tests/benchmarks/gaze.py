"""The gaze detector against human coders on ../shared/data/lund, and its speed and the readers' beside peers.

The score is sample-level kappa of each class against all else, averaged over the two coders.
"""

import importlib.util
import logging
import timeit
import warnings

import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score

from studytrail.engine.analyses.gaze.detection import detect_events
from tests.benchmarks.courses import DATA, measured, show
from tests.browser.driving import STUDYTRAIL
from tests.builders import reading_of

CODERS = ("MN", "RA")


def coded_samples():
    return pd.read_csv(DATA / "lund/gaze.csv").merge(pd.read_csv(DATA / "lund/truth.csv"))


def thinned(rows, rate):
    """The sample nearest each tick."""
    time_ms = rows.time_ms.to_numpy()
    return rows.iloc[
        np.unique(
            np.interp(np.arange(0, time_ms[-1], 1000 / rate), time_ms, np.arange(len(rows)))
            .round()
            .astype(int)
        )
    ]


def agreement(samples, rate=None):
    labelled, found, coded = [], 0, 0
    for _, rows in samples.groupby("recording"):
        rows = thinned(rows, rate) if rate else rows
        time_ms, ours = rows.time_ms.to_numpy(float), np.full(len(rows), "", object)
        events = detect_events(time_ms, rows.x.to_numpy(), rows.y.to_numpy())
        for event in events.itertuples():
            ours[(time_ms >= event.start_ms) & (time_ms <= event.end_ms)] = event.kind
        labelled.append(rows.assign(ours=ours))
        found += (events.kind == "fixation").sum()
        coded += np.mean(
            [
                ((rows[coder] == "fixation") & (rows[coder].shift() != "fixation")).sum()
                for coder in CODERS
                if rows[coder].notna().any()
            ]
        )
    every = pd.concat(labelled)
    by_coder = [(every[coder].dropna(), every.ours[every[coder].notna()]) for coder in CODERS]
    kappas = {
        kind: np.mean([cohen_kappa_score(theirs == kind, ours == kind) for theirs, ours in by_coder])
        for kind in ("fixation", "saccade", "blink")
    }
    return kappas | {"fixations, as a share of the coders'": found / coded}


def eyelink_file(path, samples, seconds):
    path_of = samples[["x", "y"]].ffill().to_numpy()[np.arange(seconds * 1000) // 2 % len(samples)]
    with path.open("w") as file:
        file.write(
            "** CONVERTED FROM a.edf\nMSG\t0 DISPLAY_COORDS 0 0 1023 767\nMSG\t0 RECCFG CR 1000 2 1 "
            "R\nMSG\t0 GAZE_COORDS 0.00 0.00 1023.00 767.00\n"
        )
        file.write(
            "START\t1000 \tRIGHT\tSAMPLES\tEVENTS\nSAMPLES\tGAZE\tRIGHT\tRATE\t1000.00\tTRACKING\tCR\tFILTER\t2\n"
        )
        file.writelines(
            f"{at + 1000}\t{x:7.1f}\t{y:7.1f}\t{900 + at % 97:7.1f}\t...\n"
            for at, (x, y) in enumerate(path_of.tolist())
        )
        file.write(f"END\t{seconds * 1000 + 1000} \tSAMPLES\tEVENTS\tRES\t  32.30\t  32.30\n")
    return path


def best(work):
    return min(timeit.repeat(work, number=1, repeat=3)) * 1000


def speed(folder, samples):
    fast = samples[samples.groupby("recording").x.transform("size") > 4000]
    # REMoDNaV fails on a recording that ends in lost samples.
    x, y, times = fast.x.ffill().to_numpy(), fast.y.ffill().to_numpy(), {}
    times[f"detect {len(x):,} samples"] = {
        "Studytrail": best(lambda: detect_events(np.arange(len(x)) * 2.0, x, y))
    }
    if importlib.util.find_spec("remodnav"):
        from remodnav import EyegazeClassifier

        logging.getLogger("remodnav").setLevel(logging.ERROR)
        peer = EyegazeClassifier(1 / 32.3, 500)
        times[f"detect {len(x):,} samples"]["peer"] = best(
            lambda: peer(peer.preproc(np.rec.fromarrays([x.copy(), y.copy()], names="x,y")))
        )
    file = eyelink_file(folder / "ten-minutes.asc", samples, 600)
    times["read 600,000 EyeLink samples"] = {
        "Studytrail": best(lambda: reading_of(file.read_bytes(), file.name, student="a"))
    }
    if importlib.util.find_spec("pymovements"):
        from pymovements.gaze import from_asc

        times["read 600,000 EyeLink samples"]["peer"] = best(lambda: from_asc(file))
    show("In ms, beside REMoDNaV and pymovements", pd.DataFrame(times).T, 0)
    hour = eyelink_file(folder / "hour.asc", samples, 3600)
    command = (
        *STUDYTRAIL,
        "import",
        hour,
        "--course",
        "Hour",
        "--student",
        "a",
        "--store",
        folder / "hour.duckdb",
    )
    show("An hour at 1,000 Hz", {"import and analysis": measured(*command)}, 2)


def run(folder):
    samples = coded_samples()
    rates = {"as recorded": None, "120 Hz": 120, "60 Hz": 60, "30 Hz": 30}
    show(
        "Agreement with the coders",
        pd.DataFrame({name: agreement(samples, rate) for name, rate in rates.items()}).T,
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        speed(folder, samples)
