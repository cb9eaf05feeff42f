"""Times skewscope-cli beside its peers, and fails unless all results agree.

A missed target shows in its row, but is no failure.
"""

import argparse
import sys
import tempfile
import textwrap
from fnmatch import fnmatchcase
from pathlib import Path

from bench import Bench
from groups import GROUPS
from rows import Row
from store import Store
from tables import print_head, print_row
from workloads import Setting

ROOT = Path(__file__).resolve().parents[2]


def choose(names: list[str]) -> dict[str, dict[str, Row]]:
    """The rows by group. An extra is chosen only by its whole name."""
    chosen = {}
    for title, group in GROUPS.items():
        rows = {
            name: row
            for name, row in group.rows.items()
            if title in names or any(fnmatchcase(name, pattern) for pattern in names)
        }
        rows |= {name: row for name, row in group.extras.items() if name in names}
        if rows:
            chosen[title] = rows
    return chosen


def list_names() -> str:
    lines = []
    for title, group in GROUPS.items():
        extras = f"; only if named: {' '.join(group.extras)}" if group.extras else ""
        line = f"{title}: {' '.join(group.rows)}{extras}"
        lines.append(textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False))
    return "\n".join(lines)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=list_names(), formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", default=list(GROUPS), help="groups, rows, or patterns like 'read-*'")
    add("--scale", type=float, default=1, help="share of the generated rows")
    add("--seed", type=int, default=1)
    add("--runs", type=int, default=5, help="the most of one measurement")
    add("--limit", type=float, default=60, help="seconds after which a peer stops")
    add("--our-limit", type=float, default=120, help="seconds after which we stop")
    add("--no-peers", action="store_true", help="compare with the peers' last results instead")
    add("--generate-only", action="store_true", help="write the inputs, and time nothing")
    add("--cli", type=Path, default=ROOT / "build/release/bin/skewscope-cli")
    add("--data", type=Path, default=ROOT.parent / "shared/data")
    add("--folder", type=Path, default=ROOT / "build/benchmarks")
    options = parser.parse_args()
    if unknown := [name for name in options.names if not choose([name])]:
        parser.error(f"no such group or row: {', '.join(unknown)}. See --help")
    return options


def print_tables(bench: Bench, chosen: dict[str, dict[str, Row]]) -> None:
    if not bench.runs_peers:
        print("No peer ran: their counts and times are those kept from an earlier run.")
    for title, rows in chosen.items():
        columns = ["Row", *GROUPS[title].columns]
        print_head(title, GROUPS[title].note, columns)
        for name, row in rows.items():
            faults = len(bench.faults)
            cells = row.measure(bench)
            mark = " **(fault)**" if len(bench.faults) > faults else ""
            print_row(columns, cells | {"Row": name + mark})


def main() -> None:
    options = parse_options()
    chosen = choose(options.names)
    store = Store(options.folder, Setting(options.data, options.cli, options.scale, options.seed))
    for rows in chosen.values():
        for row in rows.values():
            for case in row.cases:
                store.generate(case)
    if options.generate_only:
        return

    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=options.folder) as scratch:
        bench = Bench(
            store,
            Path(scratch),
            runs=options.runs,
            limit=options.limit,
            our_limit=options.our_limit,
            runs_peers=not options.no_peers,
        )
        print_tables(bench, chosen)
    if bench.faults:
        sys.exit("\n".join(["\nThese results are wrong or unchecked:", *bench.faults]))


if __name__ == "__main__":
    main()
