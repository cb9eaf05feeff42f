"""What a join asks for and what it answers, in terms that we and the peers share."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Query:
    predicate: str = "intersects"
    distance: float | None = None  # in the data's units
    metres: float | None = None  # on the sphere, between points
    how: str = "inner"
    equal: str | None = None  # a column of both inputs
    group_by: str | None = None
    out: str | None = None  # the extension of a file to write
    columns: str | None = None  # to write, with the right input's geometry

    def options(self) -> list[str]:
        """Those of skewscope-cli, but for the output's path."""
        values = {
            "--predicate": self.predicate,
            "--distance": self.distance if self.metres is None else f"{self.metres}m",
            "--how": self.how,
            "--equal": self.equal,
            "--group-by": self.group_by,
            "--columns": self.columns,
        }
        return [str(word) for pair in values.items() if pair[1] is not None for word in pair]


@dataclass(frozen=True)
class Answer:
    rows: int
    groups: int | None = None  # a checksum of every key and its count

    @staticmethod
    def of_groups(groups: Iterable[tuple[object, int]]) -> "Answer":
        ordered = sorted((str(key), count) for key, count in groups)
        return Answer(sum(count for _, count in ordered), zlib.crc32(repr(ordered).encode()))

    def __str__(self) -> str:
        return f"{self.rows:,}" + ("" if self.groups is None else f" (groups {self.groups:08x})")
