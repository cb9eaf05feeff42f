"""Sets the forecast beside real runs of joins and plans that the costs were not fitted to.

It prints the errors, draws docs/images/forecast.png, and fails where an error is past its aim.
"""

import sys
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from joins import HELD_OUT
from local_spark import ROOT
from record import compared, record
from scipy.stats import spearmanr

ROUNDS = 2
LEAST_RANK_CORRELATION = 0.9


@dataclass(frozen=True)
class Figure:
    title: str
    aim: float  # for the median error


FIGURES = (
    Figure("Join stage, all tasks", 0.2),
    Figure("Slowest task", 0.25),
    Figure("Whole job", 0.25),
)


def times_of(run: dict[str, Any]) -> list[list[float]]:
    """The forecast of each figure, and what it really took."""
    forecast, join = run["forecast"], run["phases"]["join"]
    return [
        [
            forecast["stages"][-1]["total_seconds"],
            forecast["task_seconds"]["max"],
            forecast["seconds"],
        ],
        [join["total_seconds"], join["max_seconds"], run["seconds"]],
    ]


def draw(names: list[str], forecast: np.ndarray, actual: np.ndarray) -> None:
    picture, panels = plt.subplots(1, len(FIGURES), figsize=(11, 3.9), layout="constrained")
    for i, (panel, figure) in enumerate(zip(panels, FIGURES, strict=True)):
        ends = np.array([actual[..., i].min() / 2, actual[..., i].max() * 2])
        panel.fill_between(ends, ends * (1 - figure.aim), ends * (1 + figure.aim), color="0.88")
        for name, marker, x, y in zip(
            names, "os^vDP", actual[..., i], forecast[..., i], strict=True
        ):
            panel.loglog(x, y, marker, markersize=4, label=name)
        panel.set(title=figure.title, xlabel="Real Sedona, s", xlim=ends, ylim=ends, aspect="equal")
    panels[0].set_ylabel("Forecast, s")
    panels[0].legend(frameon=False)
    picture.savefig(ROOT / "docs/images/forecast.png", dpi=100, metadata={"Software": None})


def main() -> None:
    # The joins take turns, so that a drift in the machine's speed meets them all alike.
    order = ROUNDS * list(range(len(HELD_OUT[0].plans)))
    record(HELD_OUT, order, "2g")
    runs = [compared(join, order) for join in HELD_OUT]
    forecast, actual = np.moveaxis(np.array([[times_of(run) for run in own] for own in runs]), 2, 0)
    speed = np.median(actual[..., -1] / forecast[..., -1])
    forecast *= speed
    errors = np.abs(forecast / actual - 1)
    ranks = [spearmanr(a[:, -1], b[:, -1]).statistic for a, b in zip(forecast, actual, strict=True)]

    print(
        f"| Join | {' | '.join(figure.title for figure in FIGURES)} | Rank correlation of plans |"
    )
    print("|---" + "|--:" * (len(FIGURES) + 1) + "|")
    names = [join.name for join in HELD_OUT]
    medians = [*np.median(errors, axis=1), np.median(errors, axis=(0, 1))]
    for name, own, rank in zip([*names, "All"], medians, [*ranks, np.mean(ranks)], strict=True):
        print(f"| {name} | {' | '.join(f'{error:.0%}' for error in own)} | {rank:.2f} |")
    ranges = [
        run["forecast"]["low_seconds"] <= run["seconds"] / speed <= run["forecast"]["high_seconds"]
        for own in runs
        for run in own
    ]
    print(f"\nThe factor for this machine is {speed:.2f}.")
    print(f"{np.mean(ranges):.0%} of the jobs are within their range.")

    draw(names, forecast, actual)
    missed = [
        figure.title
        for figure, error in zip(FIGURES, medians[-1], strict=True)
        if error > figure.aim
    ]
    if np.mean(ranks) < LEAST_RANK_CORRELATION:
        missed.append("Rank correlation")
    if missed:
        sys.exit(f"Short of the aim: {', '.join(missed)}")


if __name__ == "__main__":
    main()
