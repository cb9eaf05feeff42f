"""The kinds of row: what each measures, and how it is held to its target."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bench import Bench
from cases import Case
from peers import PEERS
from tables import Cells
from timing import Timing
from workloads import TELECOM_EVENTS

# A command of skewscope-cli, and its options beyond the case's.
Command = Sequence[str]
COUNT: Command = ["join"]

LEAST_PLANS = 200


@dataclass(frozen=True)
class Row:
    cases: Sequence[Case]  # whose files it needs
    measure: Callable[[Bench], Cells]


def yes_or_no(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def gigabytes(timing: Timing) -> str:
    return f"{timing.peak_bytes / 1e9:.2f}"


def run(bench: Bench, case: Case, command: Command) -> Timing:
    return bench.ours(command[0], case, *command[1:])


def our_cells(timing: Timing) -> Cells:
    cells = {"Skewscope, s": str(timing), "Our GB": gigabytes(timing)}
    if timing.answer is not None:
        cells["Rows"] = f"{timing.answer.rows:,}"
    if timing.plans_tried is not None:
        cells["Rows"] = f"{timing.plans_tried:,} plans"
    return cells


def compared(ours: Timing, theirs: dict[str, Timing], target: float, aim: float = 0) -> Cells:
    cells = our_cells(ours) | {f"{peer}, s": str(theirs.get(peer, "–")) for peer in PEERS}
    cells["Target"] = f"{target:g}×" + (f", aim {aim:g}×" if aim else "")
    rivals = [timing for timing in theirs.values() if timing.error is None]
    fastest = min(rivals, key=lambda timing: timing.seconds, default=None)
    if ours.error is not None or fastest is None or (ours.stopped and fastest.stopped):
        return cells | {"Met": "unknown"}

    # A run that was stopped gives only a bound. Rounding down never shows a miss as the target.
    ratio = fastest.seconds / ours.seconds
    bound = "under " if ours.stopped else "over " if fastest.stopped else ""
    shown = f"{ratio:.2f}" if ratio < 0.95 else f"{math.floor(ratio * 10) / 10:.1f}"
    is_met = ratio >= target
    verdict = "yes, short of the aim" if is_met and ratio < aim else yes_or_no(is_met)
    is_open = ours.stopped if is_met else fastest.stopped
    return cells | {"Result": f"{bound}{shown}×", "Met": "unknown" if is_open else verdict}


def race(case: Case, target: float, aim: float = 0, command: Command = COUNT) -> Row:
    """Our speed, as a multiple of that of the fastest peer's join."""

    def measure(bench: Bench) -> Cells:
        ours = run(bench, case, command)
        cells = compared(ours, bench.peers(case), target, aim)
        if ours.plans_tried is not None:
            cells["Target"] += f", {LEAST_PLANS} plans"
            if ours.plans_tried < LEAST_PLANS:
                cells["Met"] = yes_or_no(False)
        return cells

    return Row([case], measure)


def race_from_start(case: Case, target: float) -> Row:
    """The same, with the peers' start-up in their times."""

    def measure(bench: Bench) -> Cells:
        peers = bench.peers(case).items()
        theirs = {peer: replace(timing, seconds=timing.whole_seconds) for peer, timing in peers}
        return compared(run(bench, case, COUNT), theirs, target)

    return Row([case], measure)


def memory(case: Case, command: Command, most: float) -> Row:
    """Our peak, in bytes for each event of a telecom case."""

    def measure(bench: Bench) -> Cells:
        ours = run(bench, case, command)
        each = ours.peak_bytes / bench.store.setting_of(case).rows(TELECOM_EVENTS)
        cells = our_cells(ours) | {"Result": f"{math.ceil(each)} B a point", "Target": f"{most} B"}
        return cells | {"Met": yes_or_no(ours.finished and each <= most)}

    return Row([case], measure)


def threads(case: Case, command: Command, target: float) -> Row:
    def measure(bench: Bench) -> Cells:
        one, two = (run(bench, case, [*command, "--threads", count]) for count in "12")
        cells = our_cells(two) | {"Target": f"{target:g}×", "Met": "unknown"}
        if one.finished and two.finished:
            ratio = one.seconds / two.seconds
            cells |= {"Result": f"{ratio:.2f}× ({one} s on one)", "Met": yes_or_no(ratio >= target)}
        return cells

    return Row([case], measure)


def growth(case: Case, command: Command, size: float, most_memory: float) -> Row:
    """From a tenth of that size to all of it."""
    cases = [case.sized(size / 10), case.sized(size)]

    def measure(bench: Bench) -> Cells:
        small, large = (run(bench, each, command) for each in cases)
        cells = {
            "A tenth, s": str(small),
            "All, s": str(large),
            "A tenth, GB": gigabytes(small),
            "All, GB": gigabytes(large),
            "Target": f"time 10×, memory {most_memory:g}×",
            "Met": "unknown",
        }
        if small.finished and large.finished:
            time, peak = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
            cells |= {"Time": f"{time:.1f}×", "Memory": f"{peak:.1f}×"}
            cells["Met"] = yes_or_no(time <= 10 and peak <= most_memory)
        return cells

    return Row(cases, measure)


def alone(case: Case, command: Command) -> Row:
    return Row([case], lambda bench: our_cells(run(bench, case, command)))


def export(case: Case, options: Sequence[str], file: str) -> Row:
    def measure(bench: Bench) -> Cells:
        command = ["export", *options, "--out", str(bench.scratch / file), "--force"]
        return our_cells(run(bench, case, command))

    return Row([case], measure)


def plain(arguments: Callable[[Bench], Sequence[str | Path]], *cases: Case) -> Row:
    """A command that takes no join. It may read the files of these cases."""
    return Row(cases, lambda bench: our_cells(bench.command(*arguments(bench))))
