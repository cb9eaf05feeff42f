"""The joins that the costs are fitted to, and the others that the forecast is checked on."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import shapely
import workloads
from local_spark import CLI, ROOT, Condition, Plan
from workloads import Setting, cloud, geo_table, read_columns, read_shapes

Sides = tuple[pa.Table, pa.Table]


@dataclass(frozen=True)
class Join:
    name: str
    condition: Condition
    make: Callable[[Setting, Path], Sides]
    plans: tuple[Plan, ...]
    version: str = "1.8.1"
    parts: int = 8

    def write(self, folder: Path) -> None:
        write_sides(folder, self.make(setting_for(self.name), folder), self.parts)
        self.condition.study(folder)


def setting_for(name: str) -> Setting:
    return Setting(ROOT / "../shared/data", CLI, 1, zlib.crc32(name.encode()))


def write_sides(folder: Path, sides: Sides, most_parts: int) -> None:
    for side, table in zip(("left", "right"), sides, strict=True):
        (folder / side).mkdir(parents=True, exist_ok=True)
        parts = min(most_parts, len(table) // 5000 + 1)
        for number, rows in enumerate(np.array_split(np.arange(len(table)), parts)):
            pq.write_table(table.slice(rows[0], len(rows)), folder / side / f"{number:03}.parquet")


def towns(setting: Setting, rows: int, spread: float = 0.15) -> np.ndarray:
    """Positions round forty centres of very different weights, the same in every call."""
    centres = np.random.default_rng(1).uniform([12, 42], [28, 53], (40, 2))
    positions = cloud(setting, rows, centres, spread, 1 / np.arange(1, 41))
    return np.clip(positions, [0, 30], [40, 65]) + setting.rng.normal(0, 1e-4, (rows, 2))


def points(setting: Setting, rows: int) -> pa.Table:
    return geo_table(shapely.points(towns(setting, rows)))


def tiles(across: int) -> pa.Table:
    x, y = np.random.default_rng(2).permutation(np.indices((across, across)).reshape(2, -1).T).T
    side = 20 / across
    return geo_table(
        shapely.box(10 + x * side, 38 + y * side, 10 + (x + 1) * side, 38 + (y + 1) * side)
    )


def blobs(
    setting: Setting, centres: np.ndarray, radius: float, vertices: int, smoothness: float = 1.25
) -> pa.Table:
    """Polygons whose outlines wander at every scale, as borders and coasts do."""
    shape = (len(centres), vertices // 2)
    waves = setting.rng.normal(size=shape) + 1j * setting.rng.normal(size=shape)
    waves *= np.arange(shape[1]).clip(3) ** -1.25 * (np.arange(shape[1]).clip(3) / 3) ** (
        1.25 - smoothness
    )
    waves[:, 0] = 0
    radii = radius * np.exp(0.25 * vertices * np.fft.irfft(waves, vertices))
    angles = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    corners = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=2)
    return geo_table(shapely.polygons(centres[:, None, :] + corners))


def lines(setting: Setting, starts: np.ndarray, step: float, vertices: int) -> pa.Table:
    drift = setting.rng.normal(0, step, (len(starts), 1, 2))
    walks = (drift + setting.rng.normal(0, step / 2, (len(starts), vertices, 2))).cumsum(axis=1)
    return geo_table(shapely.linestrings(starts[:, None, :] + walks))


def widened(setting: Setting, table: pa.Table, numbers: int, texts: int, length: int) -> pa.Table:
    for i in range(numbers):
        values = setting.rng.integers(0, 10 ** (1 + i % 7), len(table))
        table = table.append_column(f"number{i}", pa.array(values))
    for i in range(texts):
        words = [setting.rng.bytes(length // 2).hex() for _ in range(10 ** (2 + i % 4))]
        chosen = setting.rng.integers(0, len(words), len(table))
        table = table.append_column(f"text{i}", pa.array(words).take(chosen))
    return table


def telecom(setting: Setting, folder: Path, events: int, rectangles: int) -> Sides:
    workloads.telecom(setting, folder, events, rectangles)
    return pq.read_table(folder / "rectangles.parquet"), pq.read_table(folder / "events.parquet")


def public(setting: Setting, path: str) -> pa.Table:
    shapes = read_shapes(setting.data / path)
    return geo_table(shapes[shapely.is_valid(shapes)])


def counties(setting: Setting) -> pa.Table:
    return public(setting, "joins/us-census/counties.shp")


def landmarks(setting: Setting, rows: int) -> pa.Table:
    return geo_table(shapely.points(workloads.round_landmarks(setting, rows)))


def places(setting: Setting, rows: int) -> pa.Table:
    return geo_table(shapely.points(workloads.round_places(setting, rows)))


def wards(setting: Setting, rows: int) -> Sides:
    shapes = public(setting, "joins/lancashire/lancashire_wards.gpkg")
    centres = shapely.get_coordinates(shapely.centroid(shapely.from_wkb(shapes["geometry"])))
    return shapes, geo_table(shapely.points(cloud(setting, rows, centres, 0.01, None)))


def zones(setting: Setting, rows: int) -> Sides:
    pickups = read_columns(
        setting.data / "joins/nyc-taxi/taxi-data.csv", "pickup_longitude", "pickup_latitude"
    )
    trips = geo_table(shapely.points(cloud(setting, rows, pickups, 0.004, None)))
    return public(setting, "joins/nyc-taxi/taxi_zones.shp"), trips


def twins(setting: Setting, rows: int, vertices: int) -> Sides:
    table = blobs(setting, towns(setting, rows), 0.002, vertices)
    return table, table


CONTAINS = Condition("contains")
FROM_LEFT = Plan(grid_side="left", partitions=32)
COUNT = Plan(action="count", partitions=128)
INDEX_RIGHT = Plan(index_side="right", partitions=16)
QUAD = Plan(grid="quadtree", index="quadtree", partitions=32)
BROADCAST = Plan(broadcast="left")
NESTED = Plan(broadcast="left", nested_loop=True)
FEW = (Plan(), replace(INDEX_RIGHT, grid="quadtree", action="count"), BROADCAST)
MANY = (Plan(), FROM_LEFT, COUNT, INDEX_RIGHT, QUAD, BROADCAST, replace(BROADCAST, action="count"))


def blob_join(vertices: int, polygons: int, radius: float, rows: int) -> Join:
    return Join(
        f"polygons-{vertices}",
        CONTAINS,
        lambda s, _: (blobs(s, towns(s, polygons, 0.4), radius, vertices), points(s, rows)),
        (Plan(partitions=16), replace(INDEX_RIGHT, partitions=4, action="count"), BROADCAST),
    )


def archipelagos(setting: Setting, count: int, islands: int, vertices: int) -> pa.Table:
    spread = np.random.default_rng(3).permutation(np.indices((20, 20)).reshape(2, -1).T)[:islands]
    centres = (towns(setting, count, 0.4)[:, None, :] + spread * 0.02).reshape(-1, 2)
    parts = shapely.from_wkb(blobs(setting, centres, 0.003, vertices)["geometry"])
    return geo_table(shapely.multipolygons(parts.reshape(count, islands)))


def outline_join(name: str, make: Callable[[Setting], pa.Table], rows: int) -> Join:
    plans = (Plan(partitions=16), replace(INDEX_RIGHT, partitions=4, action="count"))
    return Join(name, CONTAINS, lambda s, _: (make(s), points(s, rows)), plans)


def shape_join(predicate: str, radius: float, vertices: int) -> Join:
    def make(s: Setting, _: Path) -> Sides:
        large = blobs(s, towns(s, 10_000, 0.3), radius, vertices)
        small = blobs(s, towns(s, 250_000), 0.004, 8)
        return (small, large) if predicate == "covered-by" else (large, small)

    cast = Plan(broadcast="right" if predicate == "covered-by" else "left")
    return Join(predicate, Condition(predicate), make, (*FEW[:2], cast))


def near_join(name: str, distance: str) -> Join:
    return Join(
        name,
        Condition("dwithin", distance),
        lambda s, _: (points(s, 40_000), points(s, 600_000)),
        FEW,
    )


def crowd_join(name: str, distance: str) -> Join:
    """With many results for each row, so that their cost shows."""
    plans = (replace(COUNT, partitions=8), replace(BROADCAST, action="count"))
    condition = Condition("dwithin", distance)
    return Join(name, condition, lambda s, _: (points(s, 20_000), points(s, 150_000)), plans)


FITTED = [
    Join(
        "tiles",
        CONTAINS,
        lambda s, _: (tiles(300), points(s, 2_000_000)),
        (
            *MANY,
            Plan(partitions=2),
            Plan(partitions=8, action="count"),
            Plan(grid="quadtree", partitions=1000, action="count"),
            Plan(grid="equalgrid", partitions=256, index="quadtree"),
        ),
        parts=16,
    ),
    Join(
        "many-tiles",
        Condition("intersects"),
        lambda s, _: (tiles(1200), points(s, 300_000)),
        (
            FROM_LEFT,
            replace(FROM_LEFT, partitions=2, index="quadtree"),
            replace(FROM_LEFT, grid="quadtree", index_side="right", partitions=200),
            Plan(broadcast="right"),
        ),
    ),
    Join(
        "many-points",
        Condition("covers"),
        lambda s, _: (tiles(100), points(s, 12_000_000)),
        (Plan(partitions=150), Plan(grid="quadtree", partitions=40, action="count")),
        version="1.7.1",
    ),
    Join(
        "wide-numbers",
        CONTAINS,
        lambda s, _: (tiles(200), widened(s, points(s, 600_000), 30, 0, 0)),
        (Plan(), INDEX_RIGHT, COUNT, BROADCAST),
    ),
    Join(
        "wide-texts",
        CONTAINS,
        lambda s, _: (widened(s, tiles(200), 0, 2, 40), widened(s, points(s, 600_000), 2, 4, 200)),
        (Plan(), INDEX_RIGHT, FROM_LEFT, BROADCAST),
    ),
    blob_join(10, 20_000, 0.01, 1_000_000),
    blob_join(100, 5000, 0.02, 500_000),
    blob_join(1000, 500, 0.05, 120_000),
    blob_join(10_000, 100, 0.1, 10_000),
    blob_join(100_000, 12, 0.3, 400),
    outline_join("smooth-400", lambda s: blobs(s, towns(s, 2000, 0.4), 0.05, 400, 2.2), 150_000),
    outline_join("islands", lambda s: archipelagos(s, 60, 60, 30), 20_000),
    Join("wards", Condition("intersects"), lambda s, _: wards(s, 300_000), FEW, version="1.7.1"),
    Join(
        "within",
        Condition("within"),
        lambda s, _: (landmarks(s, 700_000), counties(s)),
        (FROM_LEFT, replace(FROM_LEFT, index_side="right"), Plan(broadcast="right"), BROADCAST),
    ),
    Join(
        "crosses",
        Condition("crosses"),
        lambda s, _: (
            lines(s, towns(s, 5000, 0.3), 0.001, 60),
            lines(s, towns(s, 200_000), 0.001, 8),
        ),
        FEW,
    ),
    shape_join("intersects", 0.015, 40),
    shape_join("covered-by", 0.02, 20),
    shape_join("touches", 0.01, 12),
    shape_join("overlaps", 0.008, 100),
    Join("equals", Condition("equals"), lambda s, _: twins(s, 40_000, 10), FEW),
    near_join("plane", "0.003"),
    near_join("sphere", "250m"),
    near_join("spheroid", "200m spheroid"),
    crowd_join("plane-crowd", "0.035"),
    crowd_join("sphere-crowd", "2500m"),
    crowd_join("spheroid-crowd", "2000m spheroid"),
    Join(
        "near-lines",
        Condition("dwithin", "0.002"),
        lambda s, _: (lines(s, towns(s, 5000, 0.3), 0.0005, 50), points(s, 500_000)),
        FEW,
    ),
    Join(
        "near-polygons",
        Condition("dwithin", "0.005"),
        lambda s, _: (
            blobs(s, towns(s, 5000, 0.3), 0.01, 60),
            blobs(s, towns(s, 150_000), 0.002, 12),
        ),
        FEW,
    ),
    Join(
        "few-tiles",
        CONTAINS,
        lambda s, _: (tiles(20), points(s, 100_000)),
        (
            NESTED,
            Plan(index="none", partitions=1),
            Plan(index="quadtree", index_side="right", partitions=8),
            Plan(partitions=2500, action="count"),
            Plan(partitions=300),
            Plan(partitions=100),
            BROADCAST,
        ),
    ),
    Join(
        "few-polygons",
        Condition("intersects"),
        lambda s, _: (blobs(s, towns(s, 200, 0.4), 0.02, 200), points(s, 40_000)),
        (NESTED, replace(NESTED, action="count"), Plan(index="none", partitions=4)),
    ),
]


def other_plans(few: int, many: int, cast: str = "left") -> tuple[Plan, ...]:
    """No fitted join has run on any of these."""
    return (
        Plan(grid_side="left", partitions=few),
        Plan(partitions=few, index_side="right"),
        Plan(partitions=many),
        Plan(partitions=3 * many),
        Plan(grid="quadtree", partitions=many, index="quadtree"),
        Plan(grid="equalgrid", partitions=20),
        Plan(partitions=many, action="count", index_side="right"),
        Plan(broadcast=cast, index="quadtree" if cast == "right" else "rtree"),
    )


HELD_OUT = [
    Join("telecom", CONTAINS, lambda s, f: telecom(s, f, 4_000_000, 180_000), other_plans(24, 120)),
    Join("zones", CONTAINS, lambda s, _: zones(s, 500_000), other_plans(12, 90), version="1.7.1"),
    Join(
        "countries",
        Condition("intersects"),
        lambda s, _: (
            public(s, "natural-earth/ne_50m_admin_0_countries.geojson"),
            places(s, 12_000),
        ),
        other_plans(10, 50),
    ),
    Join(
        "buildings",
        Condition("intersects"),
        lambda s, _: (counties(s), blobs(s, workloads.round_landmarks(s, 500_000), 0.0003, 6)),
        other_plans(20, 150),
    ),
    Join(
        "tracks",
        Condition("intersects"),
        lambda s, _: (
            widened(s, counties(s), 3, 2, 20),
            widened(s, lines(s, workloads.round_landmarks(s, 300_000), 0.004, 16), 8, 1, 100),
        ),
        other_plans(14, 110),
        version="1.7.1",
    ),
    Join(
        "near",
        Condition("dwithin", "1000m"),
        lambda s, _: (places(s, 100_000), places(s, 1_500_000)),
        other_plans(18, 140),
    ),
]

JOINS = {join.name: join for join in FITTED + HELD_OUT}
