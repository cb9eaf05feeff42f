"""Runs one join with one peer: peers.py PEER JOB, where JOB is the JSON that `main` reads.

Prints the answer, and the seconds from opening the files to it. Starting Python and loading the
peer are left out, in the peer's favour. SIGALRM ends it at the job's limit.
"""

import importlib
import json
import math
import signal
import sys
import time
from dataclasses import asdict
from pathlib import Path

from query import Answer, Query

EARTH_RADIUS = 6_371_008  # in metres, as in Sedona's ST_DistanceSphere

# The ways to hold a geometry that a peer has to be told of.
GEOMETRIES = {
    "lonlat": "ST_Point(lon, lat)",
    "geoarrow": "ST_Point(geometry.x, geometry.y)",
    "wkt": "ST_GeomFromText(wkt)",
}

GDAL_SUFFIXES = {".geojson", ".geojsonl", ".shp", ".gpkg", ".fgb"}


def read_with_arrow(path: Path) -> object:
    """Stands in for a reader that a peer lacks, as it would for the peer's users."""
    import pyarrow.dataset

    kind = {".orc": "orc", ".gz": "csv", ".parquet": "parquet"}[path.suffix]
    files = pyarrow.dataset.dataset(path, format=kind)
    return files.to_table(columns=[name for name in files.schema.names if name != "id"])


class SedonaDB:
    BOX = "ST_SetCRS(ST_MakeEnvelope({}), 'OGC:CRS84')"
    UNPAIRED = {"semi": "FROM l LEFT SEMI JOIN r ON {}", "anti": "FROM l LEFT ANTI JOIN r ON {}"}

    def __init__(self) -> None:
        import sedonadb

        self.engine = sedonadb.connect()
        self.fetch("SELECT 1")  # its first result loads more of Python

    def open(self, name: str, path: Path, stored: str | None) -> None:
        if path.suffix in GDAL_SUFFIXES:
            rows = self.engine.read.pyogrio(path)
            column = rows.columns[rows.schema.geometry_column_indices[0]]
            # Version 0.5.0 mixes up the columns if one is renamed straight from this reader.
            rows = rows.to_memtable().select(geometry=self.engine.col(column))
        elif path.suffix in (".orc", ".gz") or stored == "geoarrow":
            rows = self.engine.create_data_frame(read_with_arrow(path))
        elif path.suffix == ".csv":
            rows = self.engine.read.csv(path)
        else:
            rows = self.engine.read_parquet(path)
        if stored:
            rows.to_view(f"{name}_stored")
            geometry = f"ST_SetCRS({GEOMETRIES[stored]}, 'OGC:CRS84')"
            rows = self.engine.sql(f"SELECT {geometry} AS geometry FROM {name}_stored")
        rows.to_view(name)

    def fetch(self, sql: str) -> list[tuple]:
        return [tuple(row.values()) for row in self.engine.sql(sql).to_arrow_table().to_pylist()]

    def write(self, sql: str, path: Path) -> None:
        rows = self.engine.sql(sql)
        if path.suffix == ".parquet":
            rows.to_parquet(path, compression="snappy")
        elif path.suffix == ".csv":
            rows.to_csv(path)
        else:
            rows.to_pyogrio(path)


class DuckDB:
    BOX = "ST_MakeEnvelope({})"
    # Its own semi and anti joins would be nested loops.
    UNPAIRED = {
        "semi": "FROM (SELECT DISTINCT l.id FROM l JOIN r ON {})",
        "anti": "FROM l LEFT JOIN r ON {} WHERE r.id IS NULL",
    }

    def __init__(self) -> None:
        import duckdb
        import duckdb_extensions

        self.engine = duckdb.connect()
        duckdb_extensions.import_extension("spatial", con=self.engine)
        self.engine.execute("LOAD spatial; SET enable_progress_bar = false")

    def open(self, name: str, path: Path, stored: str | None) -> None:
        if path.suffix in GDAL_SUFFIXES:
            # The cast drops EPSG:4326, which it would not join with OGC:CRS84.
            rows = self.engine.table_function("ST_Read", [str(path)])
            rows = rows.select("geom::GEOMETRY AS geometry")
        elif path.suffix == ".orc":
            rows = self.engine.from_arrow(read_with_arrow(path))
        elif ".csv" in path.suffixes:
            rows = self.engine.read_csv(path)
        else:
            rows = self.engine.read_parquet(str(path / "*" if path.is_dir() else path))
        if stored:
            rows = rows.select(f"{GEOMETRIES[stored]} AS geometry")
        rows.create_view(name)

    def fetch(self, sql: str) -> list[tuple]:
        return self.engine.execute(sql).fetchall()

    def write(self, sql: str, path: Path) -> None:
        if path.suffix == ".parquet":
            self.engine.sql(sql).write_parquet(str(path), compression="snappy")
        elif path.suffix == ".csv":
            self.engine.sql(sql).write_csv(str(path))
        else:
            self.engine.execute(f"COPY ({sql}) TO ? (FORMAT gdal, DRIVER 'GPKG')", [str(path)])


PEERS = {"SedonaDB": SedonaDB, "DuckDB": DuckDB}
Peer = SedonaDB | DuckDB


def on_sphere(peer: Peer, metres: float) -> str:
    """A box that their indexes can use, then the haversine, since their spheres' radii differ.

    It holds away from the poles and the antimeridian.
    """
    angle = metres / EARTH_RADIUS
    degrees = math.degrees(angle)
    x, y, other_x, other_y = (f"ST_{axis}({side}.geometry)" for side in "lr" for axis in "XY")
    reach = f"{degrees} / cos(radians(abs({y}) + {degrees}))"
    box = peer.BOX.format(f"{x} - {reach}, {y} - {degrees}, {x} + {reach}, {y} + {degrees}")
    haversine = (
        f"pow(sin(radians({y} - {other_y}) / 2), 2) + "
        f"pow(sin(radians({x} - {other_x}) / 2), 2) * cos(radians({y})) * cos(radians({other_y}))"
    )
    return f"ST_Intersects({box}, r.geometry) AND {haversine} <= {math.sin(angle / 2) ** 2}"


def from_clause(peer: Peer, query: Query) -> str:
    if query.metres is not None:
        condition = on_sphere(peer, query.metres)
    else:
        distance = "" if query.distance is None else f", {query.distance}"
        condition = f"ST_{query.predicate.replace('-', '')}(l.geometry, r.geometry{distance})"
    if query.equal:
        # Given a plain equality, a peer hashes on it and drops the spatial index.
        condition += f" AND l.{query.equal} - r.{query.equal} = 0"
    return peer.UNPAIRED.get(query.how, f"FROM l {query.how} JOIN r ON {{}}").format(condition)


def run(peer: Peer, query: Query, out: Path) -> Answer | None:
    """The answer, unless it is in the file."""
    join = from_clause(peer, query)
    if query.out:
        geometry = "ST_AsText(r.geometry) AS WKT" if query.out == "csv" else "r.geometry"
        columns = query.columns.replace("left.", "l.").replace("right.", "r.")
        peer.write(f"SELECT {columns}, {geometry} {join}", out)
        return None
    if key := query.group_by:
        return Answer.of_groups(peer.fetch(f"SELECT {key}, count(*) {join} GROUP BY {key}"))
    return Answer(peer.fetch(f"SELECT count(*) {join}")[0][0])


def main() -> None:
    peer, job = PEERS[sys.argv[1]](), json.loads(sys.argv[2])
    left, right, out = (Path(job[key]) for key in ("left", "right", "out"))
    # Loading these is start-up too, but only that of the joins that may need them.
    if {right.suffix, out.suffix} & GDAL_SUFFIXES and isinstance(peer, SedonaDB):
        importlib.import_module("pyogrio.raw")
    if job["stored"]:
        importlib.import_module("pyarrow.dataset")

    signal.setitimer(signal.ITIMER_REAL, job["limit"])
    start = time.perf_counter()
    peer.open("l", left, None)
    peer.open("r", right, job["stored"])
    answer = run(peer, Query(**job["query"]), out)
    seconds = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    print(json.dumps({"answer": answer and asdict(answer), "seconds": seconds}), flush=True)


if __name__ == "__main__":
    main()
