"""Prints Markdown tables a row at a time."""

from collections.abc import Sequence

# A row's text by the title of its column.
Cells = dict[str, str]

WORDS = {"Row", "Target", "Met"}


def print_line(texts: Sequence[str]) -> None:
    print(f"| {' | '.join(texts)} |", flush=True)


def print_head(title: str, note: str, columns: Sequence[str]) -> None:
    print(f"\n## {title}\n\n{note}\n")
    print_line(columns)
    print_line(["---" if column in WORDS else "--:" for column in columns])


def print_row(columns: Sequence[str], cells: Cells) -> None:
    print_line([cells.get(column, "") for column in columns])
