"""Times `skewscope-cli join` beside its peers, and fails unless all counts agree."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from peers import PEERS
from workloads import USUAL, WORKLOADS, Setting, Workload

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OUTPUT = "enriched.parquet"


@dataclass(frozen=True)
class Timing:
    rows: int | None  # None if it was stopped
    seconds: float
    peak_bytes: int = 0

    def __str__(self) -> str:
        return f"over {self.seconds:.0f}" if self.rows is None else f"{self.seconds:.2f}"


def options_of(workload: Workload, folder: Path) -> list[str]:
    """Those that we and peers.py share. Any earlier output goes first, outside the timing."""
    options = [] if workload.distance is None else ["--distance", str(workload.distance)]
    if workload.columns is not None:
        (folder / OUTPUT).unlink(missing_ok=True)
        options += ["--out", str(folder / OUTPUT), "--columns", workload.columns]
    return options


def run_ours(cli: Path, workload: Workload, folder: Path) -> Timing:
    command = [cli, "join", folder / workload.left, folder / workload.right]
    command += ["--predicate", workload.predicate, *options_of(workload, folder)]
    start = time.perf_counter()
    done = subprocess.run(["time", "--format", "%M", *command], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    return Timing(int(done.stdout), seconds, int(done.stderr.split()[-1]) * 1024)


def run_peer(peer: str, workload: Workload, folder: Path, limit: float) -> Timing:
    command = [sys.executable, HERE / "peers.py", peer]
    command += [folder / workload.left, folder / workload.right, workload.predicate]
    command += options_of(workload, folder)
    try:
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=limit).stdout
    except subprocess.TimeoutExpired:
        return Timing(None, limit)
    return Timing(**json.loads(output))


def median_of(runs: int, run: Callable[[], Timing]) -> Timing:
    """Repeats only what takes under 20 s: a slower peer decides no ratio."""
    timings = [run()]
    while len(timings) < runs and timings[0].seconds < 20:
        timings.append(run())
    if len({timing.rows for timing in timings}) > 1:
        sys.exit(f"The count changed between runs: {timings}")
    seconds = statistics.median(timing.seconds for timing in timings)
    return Timing(timings[0].rows, seconds, max(timing.peak_bytes for timing in timings))


def generate(workload: Workload, options: argparse.Namespace) -> Path:
    folder = options.folder / f"{workload.name}-scale-{options.scale:g}-seed-{options.seed}"
    done = folder / "complete"
    if not done.exists():
        print(f"Generating {workload.name} in {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        workload.generate(Setting(options.data, options.cli, options.scale, options.seed), folder)
        done.touch()
    return folder


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=[workload.name for workload in WORKLOADS])
    parser.add_argument("--scale", type=float, default=1, help="share of the generated rows")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--limit", type=float, default=60, help="seconds after which a peer stops")
    parser.add_argument("--cli", type=Path, default=ROOT / "build/release/bin/skewscope-cli")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/benchmarks")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    chosen = [each for each in WORKLOADS if each.name in (options.names or USUAL)]
    folders = [generate(workload, options) for workload in chosen]

    peer_titles = " | ".join(f"{peer}, s" for peer in PEERS)
    print(f"| Workload | Rows | Skewscope, s | {peer_titles} | Times the fastest peer | Our GB |")
    print("|---" + "|--:" * (len(PEERS) + 4) + "|")
    disagreements = []
    for workload, folder in zip(chosen, folders, strict=True):
        ours = median_of(options.runs, partial(run_ours, options.cli, workload, folder))
        theirs = {
            peer: median_of(options.runs, partial(run_peer, peer, workload, folder, options.limit))
            for peer in PEERS
        }
        disagreements += [
            f"{workload.name}: we count {ours.rows}, {peer} counts {timing.rows}"
            for peer, timing in theirs.items()
            if timing.rows not in (ours.rows, None)
        ]
        if all(timing.rows is None for timing in theirs.values()):
            disagreements.append(f"{workload.name}: no peer finished, so the count is unchecked")
        times = " | ".join(str(timing) for timing in [ours, *theirs.values()])
        ratio = min(timing.seconds for timing in theirs.values()) / ours.seconds
        figures = f"{ours.rows:,} | {times} | {ratio:.1f} | {ours.peak_bytes / 1e9:.2f}"
        print(f"| {workload.name} | {figures} |", flush=True)
        (folder / OUTPUT).unlink(missing_ok=True)
    if disagreements:
        sys.exit("\n".join(disagreements))


if __name__ == "__main__":
    main()
