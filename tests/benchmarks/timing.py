"""Times one process of ours or of a peer's, and takes the median of several."""

import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from query import Answer

# Runs are repeated while all of them fit in this many seconds.
REPEAT_SECONDS = 5

# A run shorter than this is made three times even so, since a first run can be far off.
SHORT_SECONDS = 8


@dataclass(frozen=True)
class Timing:
    seconds: float
    whole_seconds: float  # with a peer's start-up
    stopped: bool = False  # at its limit
    error: str | None = None
    answer: Answer | None = None
    peak_bytes: int | None = None
    plans_tried: int | None = None

    @property
    def finished(self) -> bool:
        return not self.stopped and self.error is None

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "Timing":
        return Timing(**fields | {"answer": fields["answer"] and Answer(**fields["answer"])})

    def __str__(self) -> str:
        if self.error is not None:
            return "failed"
        if self.stopped:
            return f"over {self.seconds:.3g}"
        return f"{self.seconds:.{3 if self.seconds < 0.1 else 2}f}"


def error_of(done: subprocess.CompletedProcess[str]) -> str:
    return f"status {done.returncode}: {done.stderr.strip()[-400:]}"


def answer_in(document: dict[str, Any]) -> Answer | None:
    if "groups" in document:
        return Answer.of_groups((each["key"][0], each["count"]) for each in document["groups"])
    # Only an inner join has pairs, which are its rows too.
    count = document.get("rows") if document.get("pairs") is None else document["pairs"]
    return None if count is None else Answer(count)


def time_ours(command: Sequence[str | Path], limit: float) -> Timing:
    # GNU time gives the peak: a child of this process would start out with this one's own.
    with tempfile.NamedTemporaryFile("r") as peak:
        measured = ["time", "--quiet", "--format", "%M", "--output", peak.name]
        limited = ["timeout", "--foreground", "--signal", "KILL", str(limit)]
        start = time.perf_counter()
        done = subprocess.run([*measured, *limited, *command], capture_output=True, text=True)
        seconds = time.perf_counter() - start
        timing = Timing(seconds, seconds, peak_bytes=int(peak.read()) * 1024)
    if done.returncode != 0:
        if seconds >= limit:
            return replace(timing, seconds=limit, stopped=True)
        return replace(timing, error=error_of(done))
    document = json.loads(done.stdout)
    return replace(timing, answer=answer_in(document), plans_tried=document.get("plans_tried"))


def time_peer(peer: str, job: dict[str, Any], limit: float) -> Timing:
    script = Path(__file__).with_name("peers.py")
    command = [sys.executable, script, peer, json.dumps(job | {"limit": limit}, default=str)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    whole_seconds = time.perf_counter() - start
    if done.returncode == -signal.SIGALRM:
        return Timing(limit, whole_seconds, stopped=True)
    if done.returncode != 0:
        return Timing(whole_seconds, whole_seconds, error=error_of(done))
    return Timing.from_json(json.loads(done.stdout) | {"whole_seconds": whole_seconds})


def median_of(most_runs: int, run: Callable[[], Timing]) -> Timing:
    first = run()
    if not first.finished:
        return first
    least = 3 if first.whole_seconds < SHORT_SECONDS else 1
    runs = min(most_runs, max(least, int(REPEAT_SECONDS / first.whole_seconds)))
    timings = [first, *(run() for _ in range(runs - 1))]
    if failed := [timing for timing in timings if timing.error is not None]:
        return failed[0]
    answers = {timing.answer for timing in timings if timing.finished}
    if len(answers) > 1:
        return replace(first, error=f"its runs gave {' and '.join(map(str, answers))}")
    return replace(
        first,
        seconds=statistics.median(timing.seconds for timing in timings),
        whole_seconds=statistics.median(timing.whole_seconds for timing in timings),
        peak_bytes=first.peak_bytes and max(timing.peak_bytes for timing in timings),
    )
