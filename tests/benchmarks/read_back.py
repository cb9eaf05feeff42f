"""Writes real joins in each format, and fails unless DuckDB reads the right rows and CRS back."""

import subprocess
import sys
import tempfile
from pathlib import Path

from peers import DuckDB

ROOT = Path(__file__).resolve().parents[2]
JOINS = ROOT.parent / "shared/data/joins"
REPORTS = JOINS / "lancashire/lancashire_asb.tab"
WARDS = JOINS / "lancashire/lancashire_wards.gpkg"

# The arguments; then the rows, the CRS, and a box that every geometry must lie in.
CASES = [
    ([REPORTS, WARDS], 56_434, ("OGC:CRS84", "EPSG:4326"), (-3.1, 53.4, -2.0, 54.3)),
    ([WARDS, REPORTS, "--how", "semi"], 271, ("EPSG:27700",), (32e4, 39e4, 40e4, 49e4)),
]

READERS = {
    "parquet": "SELECT geometry FROM read_parquet(?)",
    "gpkg": "SELECT geometry FROM ST_Read(?)",
    "csv": "SELECT geom AS geometry FROM ST_Read(?)",
}


def main() -> None:
    engine = DuckDB().engine
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        for number, (arguments, rows, names, box) in enumerate(CASES):
            for extension, reader in READERS.items():
                path = f"{folder}/case{number}.{extension}"
                command = [ROOT / "build/release/bin/skewscope-cli", "join", *arguments]
                subprocess.run([*command, "--out", path], check=True, capture_output=True)
                inside = f"ST_Within(geometry::GEOMETRY, ST_MakeEnvelope{box})"
                query = f"SELECT count_if({inside}), any_value(ST_CRS(geometry)) FROM ({reader})"
                count, crs = engine.execute(query, [path]).fetchone()
                print(f"{extension}: {count:,} rows in {crs}")
                # CSV in longitude and latitude has no .prj.
                is_plain = extension == "csv" and "EPSG:4326" in names and crs is None
                if count != rows or not (crs in names or is_plain):
                    faults.append(f"{extension}: expected {rows:,} rows in {names[0]}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
