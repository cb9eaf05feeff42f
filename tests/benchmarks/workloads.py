"""The benchmark's main joins, and the seeded files that they read."""

import csv
import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pyogrio.raw
import pyproj
import shapely

ROW_GROUP_ROWS = 131_072
TELECOM_EVENTS = 20_000_000


@dataclass(frozen=True)
class Setting:
    """Where the public data and our program are, and how much of the full size to make."""

    data: Path
    cli: Path
    scale: float
    seed: int

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def rows(self, full: int) -> int:
        return max(1, round(full * self.scale))


@dataclass(frozen=True)
class Workload:
    name: str
    predicate: str
    generate: Callable[[Setting, Path], None]
    left: str
    right: str
    distance: float | None = None


def geo_metadata(encoding: str, *types: str) -> dict[str, str]:
    column = {"encoding": encoding, "geometry_types": types}
    geo = {"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry": column}}
    return {"geo": json.dumps(geo)}


def geo_table(geometries: np.ndarray, **columns: np.ndarray) -> pa.Table:
    wkb = pa.array(shapely.to_wkb(geometries), pa.binary())
    table = pa.table({"id": np.arange(len(geometries)), **columns, "geometry": wkb})
    return table.replace_schema_metadata(geo_metadata("WKB"))


def write_table(path: Path, table: pa.Table, compression: str = "snappy") -> None:
    pq.write_table(table, path, compression=compression, row_group_size=ROW_GROUP_ROWS)


def write(path: Path, geometries: np.ndarray, **columns: np.ndarray) -> None:
    write_table(path, geo_table(geometries, **columns))


def read_shapes(path: Path) -> np.ndarray:
    meta, _, wkb, _ = pyogrio.raw.read(path, columns=[])
    shapes = shapely.from_wkb(wkb)
    if meta["crs"] is None:
        return shapes
    to_degrees = pyproj.Transformer.from_crs(meta["crs"], "OGC:CRS84", always_xy=True)
    return shapely.transform(shapes, to_degrees.transform, interleaved=False)


def read_columns(path: Path, *names: str) -> np.ndarray:
    with path.open(encoding="utf-8", newline="") as file:
        return np.array([[float(row[name]) for name in names] for row in csv.DictReader(file)])


def cloud(
    setting: Setting, rows: int, centres: np.ndarray, spread: float, weights: np.ndarray | None
) -> np.ndarray:
    """Positions in random order, each a Student's t step away from a centre."""
    count = setting.rows(rows)
    shares = None if weights is None else weights / weights.sum()
    chosen = setting.rng.choice(len(centres), count, p=shares)
    positions = centres[chosen] + setting.rng.standard_t(3, (count, 2)) * spread
    return np.clip(positions, [-180, -90], [180, 90])


def round_places(setting: Setting, rows: int) -> np.ndarray:
    places = read_columns(
        setting.data / "natural-earth/ne_10m_populated_places.csv", "lon", "lat", "pop_max"
    )
    return cloud(setting, rows, places[:, :2], 0.1, np.maximum(places[:, 2], 1000))


def round_landmarks(setting: Setting, rows: int) -> np.ndarray:
    landmarks = np.loadtxt(setting.data / "joins/us-census/arealm.csv", delimiter=",")
    return cloud(setting, rows, landmarks, 0.02, None)


def write_counties(setting: Setting, folder: Path) -> None:
    write(folder / "counties.parquet", read_shapes(setting.data / "joins/us-census/counties.shp"))


def telecom(
    setting: Setting, folder: Path, events: int = TELECOM_EVENTS, rectangles: int = 900_000
) -> None:
    sizes = ["--events", str(setting.rows(events)), "--rectangles", str(rectangles)]
    command = [setting.cli, "demo", folder, *sizes, "--seed", str(setting.seed), "--force"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def write_zones(setting: Setting, folder: Path, rows: int) -> np.ndarray:
    """Gives positions round real pick-ups."""
    taxi = setting.data / "joins/nyc-taxi"
    write(folder / "zones.parquet", read_shapes(taxi / "taxi_zones.shp"))
    pickups = read_columns(taxi / "taxi-data.csv", "pickup_longitude", "pickup_latitude")
    return cloud(setting, rows, pickups, 0.004, None)


def zones(setting: Setting, folder: Path) -> None:
    write(folder / "points.parquet", shapely.points(write_zones(setting, folder, 20_000_000)))


def trips(setting: Setting, folder: Path) -> None:
    lon, lat = write_zones(setting, folder, 10_000_000).round(6).T
    seconds = 1_700_000_000 + setting.rng.integers(0, 86_400 * 30, len(lon))
    columns = {"id": np.arange(len(lon)), "time": pa.array(seconds, pa.timestamp("s"))}
    columns |= {"fare": setting.rng.uniform(3, 60, len(lon)).round(2), "lon": lon, "lat": lat}
    pyarrow.csv.write_csv(pa.table(columns), folder / "trips.csv")


def write_countries(setting: Setting, folder: Path) -> None:
    source = setting.data / "natural-earth/ne_50m_admin_0_countries.geojson"
    write(folder / "countries.parquet", read_shapes(source))


def countries(setting: Setting, folder: Path) -> None:
    write_countries(setting, folder)
    write(folder / "points.parquet", shapely.points(round_places(setting, 10_000_000)))


def hexagons(
    setting: Setting, rows: int, least: float = 0.0001, most: float = 0.0004
) -> np.ndarray:
    """Round landmarks, with corners between those distances from their centres."""
    centres = round_landmarks(setting, rows)
    count = len(centres)
    angles = setting.rng.uniform(0, np.pi, (count, 1)) + np.arange(6) * np.pi / 3
    radii = setting.rng.uniform(least, most, (count, 6))
    corners = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=2)
    return shapely.polygons(centres[:, None, :] + corners)


def walks(setting: Setting, rows: int) -> np.ndarray:
    starts = round_landmarks(setting, rows)
    steps = setting.rng.normal(0, 0.004, (len(starts), 8, 2))
    return shapely.linestrings(starts[:, None, :] + steps.cumsum(axis=1))


def buildings(setting: Setting, folder: Path) -> None:
    write_counties(setting, folder)
    write(folder / "buildings.parquet", hexagons(setting, 2_000_000))


def tracks(setting: Setting, folder: Path) -> None:
    write_counties(setting, folder)
    write(folder / "tracks.parquet", walks(setting, 1_000_000))


def near(setting: Setting, folder: Path) -> None:
    write(folder / "sites.parquet", shapely.points(round_places(setting, 200_000)))
    write(folder / "points.parquet", shapely.points(round_places(setting, 5_000_000)))


WORKLOADS = [
    Workload("telecom", "contains", telecom, "rectangles.parquet", "events.parquet"),
    Workload("zones", "contains", zones, "zones.parquet", "points.parquet"),
    Workload("countries", "intersects", countries, "countries.parquet", "points.parquet"),
    Workload("buildings", "intersects", buildings, "counties.parquet", "buildings.parquet"),
    Workload("tracks", "intersects", tracks, "counties.parquet", "tracks.parquet"),
    Workload("near", "dwithin", near, "sites.parquet", "points.parquet", distance=0.01),
]
