"""Counts a join's pairs with one peer: peers.py PEER LEFT RIGHT PREDICATE [DISTANCE].

Prints the count and the seconds from opening the files to the answer. Starting Python and
loading the peer are left out, in the peer's favour.
"""

import json
import sys
import time
from collections.abc import Callable

Counter = Callable[[str, str, str], int]


def open_sedonadb() -> Counter:
    import sedonadb

    engine = sedonadb.connect()

    def count(left: str, right: str, query: str) -> int:
        engine.read_parquet(left).to_view("l")
        engine.read_parquet(right).to_view("r")
        return engine.sql(query).to_arrow_table().column(0)[0].as_py()

    return count


def open_duckdb() -> Counter:
    import duckdb
    import duckdb_extensions

    engine = duckdb.connect()
    duckdb_extensions.import_extension("spatial", con=engine)
    engine.execute("LOAD spatial; SET enable_progress_bar = false")

    def count(left: str, right: str, query: str) -> int:
        engine.read_parquet(left).create_view("l")
        engine.read_parquet(right).create_view("r")
        return engine.execute(query).fetchone()[0]

    return count


PEERS = {"SedonaDB": open_sedonadb, "DuckDB": open_duckdb}


def main() -> None:
    peer, left, right, predicate, *distance = sys.argv[1:]
    arguments = ", ".join(["l.geometry", "r.geometry", *distance])
    query = f"SELECT count(*) FROM l JOIN r ON ST_{predicate}({arguments})"
    count = PEERS[peer]()
    start = time.perf_counter()
    pairs = count(left, right, query)
    print(json.dumps({"pairs": pairs, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
