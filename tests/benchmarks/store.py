"""The folder of generated inputs, and the peers' results that are kept beside them."""

import json
import shutil
import sys
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from cases import Case
from query import Answer
from shapes import KNOWN_COUNT
from timing import Timing
from workloads import Setting


@dataclass(frozen=True)
class Store:
    root: Path
    setting: Setting

    def setting_of(self, case: Case) -> Setting:
        """A fresh one, so that no folder depends on which were generated before it."""
        return replace(self.setting, scale=self.setting.scale * case.size)

    def folder(self, case: Case) -> Path:
        name = case.generate.__name__.replace("_", "-")
        return self.root / f"{name}-scale-{self.setting_of(case).scale:g}-seed-{self.setting.seed}"

    def inputs(self, case: Case) -> list[Path]:
        return [self.folder(case) / case.left, self.folder(case) / case.right]

    def generate(self, case: Case) -> None:
        folder = self.folder(case)
        done = folder / "complete"
        if not done.exists():
            print(f"Generating {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            case.generate(self.setting_of(case), folder)
            done.touch()

    def known_answer(self, case: Case) -> Answer | None:
        path = self.folder(case) / KNOWN_COUNT
        return Answer(int(path.read_text())) if path.exists() else None

    def keep(self, case: Case, timings: dict[str, Timing]) -> None:
        document = {peer: asdict(timing) for peer, timing in timings.items()}
        self._kept_path(case).write_text(json.dumps(document))

    def kept(self, case: Case) -> dict[str, Timing]:
        path = self._kept_path(case)
        document = json.loads(path.read_text()) if path.exists() else {}
        return {peer: Timing.from_json(fields) for peer, fields in document.items()}

    def _kept_path(self, case: Case) -> Path:
        """Named by the question, so that a changed case never meets an old answer."""
        question = " ".join([case.left, case.right, *case.query.options(), case.query.out or ""])
        return self.folder(case) / f"peers-{zlib.crc32(question.encode()):08x}.json"
