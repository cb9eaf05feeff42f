"""Fits the shipped costs to real runs, and writes resources/profiles/shipped.json.

Each stage of each run is one equation: its effort, times the costs, is its tasks' total time. They
are solved by non-negative least squares on the relative error. A shared machine's speed drifts, and
a JVM's grows, so each run also has a pace of its own, which all its stages share.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from joins import FITTED
from local_spark import ROOT
from record import compared, record
from scipy.optimize import nnls

PROFILE = ROOT / "resources/profiles/shipped.json"

# A stage takes this much more or less from run to run, so a very short one says little.
NOISE_SECONDS = {"tree": 0.03, "broadcast": 0.1, "start": 0.1}
USUAL_NOISE_SECONDS = 0.5

# How many stages' evidence it takes to move a run's pace halfway from 1.
PACE_PRIOR = 1


# A JVM's first tasks cost more, by an amount that halves over about this many. That extra is fitted
# too, and then left out, since a real job's executors soon get past it.
WARMING_TASKS = 1000
WARMING = ("task", "write_task")


def start_seconds(run: dict[str, Any]) -> float:
    """What the query took apart from its stages."""
    walls = {phase: one["seconds"] for phase, one in run["phases"].items()}
    overlap = min(walls.get("shuffle-left", 0), walls.get("shuffle-right", 0))
    return float(run["seconds"] - sum(walls.values()) + overlap)


def stages_of(run: dict[str, Any]) -> Iterator[tuple[str, dict[str, float], float]]:
    for stage in run["forecast"]["stages"]:
        if stage["phase"] == "start":
            yield "start", stage["effort"], start_seconds(run)
        elif actual := run["phases"].get(stage["phase"]):
            yield stage["phase"], stage["effort"], actual["total_seconds"]


def solve(
    efforts: np.ndarray, seconds: np.ndarray, noise: np.ndarray, runs: np.ndarray
) -> np.ndarray:
    units = efforts.max(axis=0)
    paced = scale = seconds
    for _ in range(50):
        weights = 1 / (scale + noise)
        costs = nnls(efforts / units * weights[:, None], paced * weights)[0] / units
        forecast = efforts @ costs
        evidence = (scale * weights) ** 2
        slowness = np.bincount(runs, evidence * np.log((seconds + 1e-3) / (forecast + 1e-3)))
        pace = slowness / (np.bincount(runs, evidence) + PACE_PRIOR)
        paced = seconds / np.exp(pace - pace.mean())[runs]
        scale = (paced + forecast) / 2  # the actual time alone would favour low forecasts
    return costs


def fitted_runs() -> Iterator[dict[str, Any]]:
    for join in FITTED:
        twice = sorted(2 * list(range(len(join.plans))))
        record([join], twice, "8g")
        earlier = 0
        for run in compared(join, twice):
            tasks = sum(stage["tasks"] for stage in run["forecast"]["stages"])
            coldness = WARMING_TASKS / (WARMING_TASKS + earlier + 1.5 * tasks)
            earlier += 2 * tasks
            for effort in (stage["effort"] for stage in run["forecast"]["stages"]):
                effort |= {f"cold {name}": effort.get(name, 0) * coldness for name in WARMING}
            yield run


def main() -> None:
    runs = list(fitted_runs())
    numbers, phases, counts, actual = zip(
        *((number, *stage) for number, run in enumerate(runs) for stage in stages_of(run)),
        strict=True,
    )
    names = sorted({name for effort in counts for name in effort})
    efforts = np.array([[effort.get(name, 0) for name in names] for effort in counts])
    seconds = np.array(actual)
    noise = np.array([NOISE_SECONDS.get(phase, USUAL_NOISE_SECONDS) for phase in phases])
    costs = solve(efforts, seconds, noise, np.array(numbers))

    micros = {
        name: float(f"{cost * 1e6:.3g}")
        for name, cost in zip(names, costs, strict=True)
        if not name.startswith("cold ")
    }
    misses = np.log(np.bincount(numbers, seconds) / np.bincount(numbers, efforts @ costs))
    profile = {"format": "skewscope-profile", "version": 1, "spread": round(misses.std(), 2)}
    PROFILE.write_text(json.dumps(profile | {"microseconds": micros}, indent=2) + "\n")

    errors = np.abs(efforts @ costs / seconds - 1)
    print(f"{len(micros)} costs from {len(phases)} stages of {len(runs)} runs. Median error:")
    for phase in dict.fromkeys(phases):
        print(f"  {phase}: {np.median(errors[np.array(phases) == phase]):.0%}")


if __name__ == "__main__":
    main()
