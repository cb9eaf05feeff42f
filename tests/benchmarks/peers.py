"""Runs one join with one peer: peers.py PEER LEFT RIGHT PREDICATE [--distance D] [--out FILE].

Prints the number of rows and the seconds from opening the files to the answer. Starting Python
and loading the peer are left out, in the peer's favour. A CSV file has columns lon and lat.
"""

import argparse
import json
import time

import pyarrow.parquet as pq


class SedonaDB:
    def __init__(self) -> None:
        import sedonadb

        self.engine = sedonadb.connect()

    def open(self, name: str, path: str) -> None:
        if path.endswith(".csv"):
            self.engine.read.csv(path).to_view("text")
            point = "ST_SetCRS(ST_Point(lon, lat), 'OGC:CRS84')"
            self.engine.sql(f"SELECT {point} AS geometry FROM text").to_view(name)
        else:
            self.engine.read_parquet(path).to_view(name)

    def count(self, query: str) -> int:
        return self.engine.sql(query).to_arrow_table().column(0)[0].as_py()

    def write(self, query: str, path: str) -> None:
        self.engine.sql(query).to_parquet(path, compression="snappy")


class DuckDB:
    def __init__(self) -> None:
        import duckdb
        import duckdb_extensions

        self.engine = duckdb.connect()
        duckdb_extensions.import_extension("spatial", con=self.engine)
        self.engine.execute("LOAD spatial; SET enable_progress_bar = false")

    def open(self, name: str, path: str) -> None:
        if path.endswith(".csv"):
            self.engine.read_csv(path).select("ST_Point(lon, lat) AS geometry").create_view(name)
        else:
            self.engine.read_parquet(path).create_view(name)

    def count(self, query: str) -> int:
        return self.engine.execute(query).fetchone()[0]

    def write(self, query: str, path: str) -> None:
        self.engine.sql(query).write_parquet(path, compression="snappy")


PEERS = {"SedonaDB": SedonaDB, "DuckDB": DuckDB}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("peer", "left", "right", "predicate", "--distance", "--out", "--columns"):
        parser.add_argument(name)
    options = parser.parse_args()
    arguments = ", ".join(filter(None, ["l.geometry", "r.geometry", options.distance]))
    join = f"FROM l JOIN r ON ST_{options.predicate}({arguments})"
    peer = PEERS[options.peer]()

    start = time.perf_counter()
    peer.open("l", options.left)
    peer.open("r", options.right)
    if options.out:
        peer.write(f"SELECT {options.columns}, r.geometry {join}", options.out)
        rows = pq.read_metadata(options.out).num_rows
    else:
        rows = peer.count(f"SELECT count(*) {join}")
    print(json.dumps({"rows": rows, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
