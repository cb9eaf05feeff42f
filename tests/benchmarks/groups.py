"""The benchmark's tables: their rows by name, and each row's target."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench import Bench
from cases import CSV, ENRICH, MAIN, ODD, SMALL, TELECOM, WIDE
from peers import PEERS
from rows import COUNT, Row, alone, export, growth, memory, plain, race, race_from_start, threads


@dataclass(frozen=True)
class Group:
    note: str
    columns: Sequence[str]
    rows: dict[str, Row]
    extras: dict[str, Row] = field(default_factory=dict)  # too large to run unless named


def grid(partitions: int, side: str = "right") -> list[str]:
    return ["--partitions", str(partitions), "--grid-side", side]


def preview(partitions: int, side: str = "right") -> list[str]:
    return ["preview", *grid(partitions, side)]


PREVIEW = preview(12_800)
USUAL_PREVIEW = preview(400)
TUNE = ["tune", "--cluster", "telecom"]  # 200 executors of 4 cores

RACE_COLUMNS = ["Rows", "Skewscope, s", *(f"{peer}, s" for peer in PEERS), "Our GB"]
RACE_COLUMNS += ["Result", "Target", "Met"]

TARGETS = Group(
    "A result is our speed over the fastest peer's. `preview` and `tune` race the peer's count of "
    "telecom, and `threads-` rows give two threads' speed over one's.",
    RACE_COLUMNS,
    {
        **{name: race(MAIN[name], 15) for name in ("telecom", "zones", "countries")},
        **{name: race(MAIN[name], 5) for name in ("buildings", "tracks", "near")},
        "preview": race(TELECOM, 4, command=PREVIEW),
        "tune": race(TELECOM, 1, command=TUNE),
        "memory": memory(TELECOM, PREVIEW, 50),
        **{f"threads-{name}": threads(case, COUNT, 1.8) for name, case in MAIN.items()},
        "threads-preview": threads(TELECOM, PREVIEW, 1.8),
        "small": race_from_start(SMALL, 2),
        "csv": race(CSV, 1, aim=2),
        "enrich": race(ENRICH, 1, aim=2),
    },
    {
        "memory-100m": memory(TELECOM.sized(5), PREVIEW, 40),
        "vast": race(TELECOM.sized(10), 15),
    },
)

WIDE_GROUP = Group(
    "A result is our speed over the fastest peer's. PyArrow reads ORC for both peers, and GeoArrow "
    "and gzip for SedonaDB.",
    RACE_COLUMNS,
    {name: race(case, 1, aim=2) for name, case in WIDE.items()},
)

EXPORTS = {
    "defaults": "spark-defaults.conf",
    "submit": "submit.sh",
    "sql": "job.sql",
    "pyspark": "job.py",
    "scala": "Job.scala",
    "rdd": "Rdd.scala",
    "geomesa": "GeoMesa.scala",
    "report": "report.html",
    "cells": "cells.parquet",
}


def plans(bench: Bench) -> list[Path]:
    return sorted((bench.store.setting.data / "sedona/plans").glob("*.txt"))


COMMANDS = Group(
    "No peer does these. The rows of a preview are its pairs, which must equal our count.",
    ["Rows", "Skewscope, s", "Our GB"],
    {
        **{f"preview-n-{n}": alone(TELECOM, preview(n)) for n in (1, 100, 12_800, 100_000)},
        "preview-kdbtree-left": alone(TELECOM, preview(12_800, side="left")),
        "preview-quadtree": alone(TELECOM, [*PREVIEW, "--grid", "quadtree"]),
        "preview-equalgrid": alone(TELECOM, [*PREVIEW, "--grid", "equalgrid"]),
        "preview-pinned": alone(TELECOM, [*PREVIEW, "--grid", "pinned"]),
        "preview-quadtree-index": alone(TELECOM, [*PREVIEW, "--index", "quadtree"]),
        "preview-run": alone(TELECOM, [*PREVIEW, "--run"]),
        **{f"preview-{name}": alone(case, USUAL_PREVIEW) for name, case in (MAIN | ODD).items()},
        **{f"tune-{name}": alone(case, TUNE) for name, case in (MAIN | ODD).items()},
        **{
            f"inspect-{name}": plain(
                lambda bench, case=MAIN[name]: ["inspect", bench.store.inputs(case)[1]], MAIN[name]
            )
            for name in ("telecom", "buildings")
        },
        # Each repeats a preview, so a tenth of the events is enough to show the format's own cost.
        **{
            f"export-{name}": export(TELECOM.sized(0.1), [*grid(10_000), "--format", name], file)
            for name, file in EXPORTS.items()
        },
        "demo": plain(lambda bench: ["demo", bench.scratch / "demo", "--force"]),
        "sampler": plain(lambda _: ["sampler"]),
        "check": plain(lambda bench: ["check", *plans(bench)]),
    },
)


def growths(suffix: str, size: float, names: Sequence[str]) -> dict[str, Row]:
    """A count streams the side that grows, so its memory should hardly follow."""
    rows = {}
    for name in names:
        rows[f"grow-count-{name}{suffix}"] = growth(MAIN[name], COUNT, size, 2)
        rows[f"grow-preview-{name}{suffix}"] = growth(MAIN[name], USUAL_PREVIEW, size, 10)
    return rows


GROWTH = Group(
    "From a tenth of the right input's rows to all of them. Each target is a most.",
    ["A tenth, s", "All, s", "Time", "A tenth, GB", "All, GB", "Memory", "Target", "Met"],
    growths("", 1, ["telecom", "zones", "buildings", "tracks"]),
    growths("-10x", 10, ["telecom", "tracks"]),
)

GROUPS = {"targets": TARGETS, "wide": WIDE_GROUP, "commands": COMMANDS, "growth": GROWTH}
