"""Takes each measurement once, however many rows need it, and checks the answers."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
import pyogrio
from cases import Case
from peers import PEERS
from query import Answer
from store import Store
from timing import Timing, median_of, time_ours, time_peer

# A peer always gets this long, so that on a short join both check our answer.
LEAST_PEER_SECONDS = 2


def rows_in(path: Path) -> int:
    if path.suffix == ".parquet":
        return pq.read_metadata(path).num_rows
    if path.suffix == ".csv":
        with path.open("rb") as file:
            return sum(1 for _ in file) - 1
    return pyogrio.read_info(path, force_feature_count=True)["features"]


def reading_back(out: Path, run: Callable[[], Timing]) -> Timing:
    """Takes the answer from the file that the run writes, outside its timing."""
    timing = run()
    if timing.finished:
        timing = replace(timing, answer=Answer(rows_in(out)))
    for path in out.parent.glob(f"{out.stem}.*"):
        path.unlink()
    return timing


@dataclass
class Bench:
    store: Store
    scratch: Path  # for what the runs write
    runs: int
    limit: float  # of a peer's run, in seconds
    our_limit: float
    runs_peers: bool  # or else takes what the store kept of them
    faults: list[str] = field(default_factory=list)
    _ours: dict[tuple[str, ...], Timing] = field(default_factory=dict)
    _theirs: dict[Case, dict[str, Timing]] = field(default_factory=dict)

    def command(self, *arguments: str | Path, out: Path | None = None) -> Timing:
        """Times skewscope-cli. The rows of `out`, if there is one, are its answer."""
        command = tuple(map(str, [self.store.setting.cli, *arguments, "--json"]))
        if command not in self._ours:
            run = partial(time_ours, command, self.our_limit)
            timing = median_of(self.runs, partial(reading_back, out, run) if out else run)
            if timing.error is not None:
                self._fault(f"{shlex.join(command)} failed: {timing.error}")
            self._ours[command] = timing
        return self._ours[command]

    def ours(self, name: str, case: Case, *options: str | Path) -> Timing:
        """Times a command on a case, and checks any count against that of a plain `join`."""
        arguments = [name, *self.store.inputs(case), *case.query.options(), *options]
        if case.query.out:
            return self.command(*arguments, "--out", self._out(case), out=self._out(case))
        timing = self.command(*arguments)
        if timing.answer is not None and (name != "join" or options):
            count = self.ours("join", case).answer
            if timing.answer != count:
                asked = shlex.join(map(str, arguments))
                self._fault(f"{asked} gives {timing.answer}, but join gives {count}")
        return timing

    def peers(self, case: Case) -> dict[str, Timing]:
        """Times each peer's join, and checks our answer against theirs."""
        if case not in self._theirs:
            self._theirs[case] = self._run_peers(case) if self.runs_peers else self.store.kept(case)
            self._check(case)
        return self._theirs[case]

    def _run_peers(self, case: Case) -> dict[str, Timing]:
        left, right = self.store.inputs(case)
        job = {"left": left, "right": right, "stored": case.stored, "out": self._out(case)}
        job["query"] = asdict(case.query)
        timings, limit = {}, self.limit
        for peer in PEERS:
            run = partial(time_peer, peer, job, limit)
            if case.query.out:
                run = partial(reading_back, self._out(case), run)
            timing = timings[peer] = median_of(self.runs, run)
            if timing.finished:
                limit = min(limit, max(2 * timing.seconds, LEAST_PEER_SECONDS))
            elif timing.error is not None:
                print(f"{peer} failed on {self._describe(case)}: {timing.error}", file=sys.stderr)
        self.store.keep(case, timings)
        return timings

    def _check(self, case: Case) -> None:
        answers = {peer: each.answer for peer, each in self._theirs[case].items() if each.finished}
        if known := self.store.known_answer(case):
            answers["the generator"] = known
        if not answers:
            reason = "no peer finished" if self.runs_peers else "no peer's answer is kept"
            self._fault(f"{self._describe(case)} is unchecked: {reason}")
        ours = self.ours("join", case)
        for source, answer in answers.items():
            if ours.finished and answer != ours.answer:
                self._fault(f"{self._describe(case)} gives {ours.answer}, but {source} {answer}")

    def _out(self, case: Case) -> Path:
        return self.scratch / f"result.{case.query.out}"

    def _describe(self, case: Case) -> str:
        return shlex.join(["join", *map(str, self.store.inputs(case)), *case.query.options()])

    def _fault(self, message: str) -> None:
        print(message, file=sys.stderr)
        self.faults.append(message)
