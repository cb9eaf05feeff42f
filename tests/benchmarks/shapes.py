"""Seeded inputs whose shapes or columns the main workloads lack."""

from pathlib import Path

import numpy as np
import shapely
from workloads import (
    Setting,
    hexagons,
    read_columns,
    round_landmarks,
    round_places,
    walks,
    write,
    write_countries,
    write_zones,
)

# Holds the pairs of a folder's two inputs, where the peers may be too slow to count them.
KNOWN_COUNT = "known-count"


def places(setting: Setting, folder: Path) -> None:
    write_countries(setting, folder)
    source = setting.data / "natural-earth/ne_10m_populated_places.csv"
    write(folder / "places.parquet", shapely.points(read_columns(source, "lon", "lat")))


def rides(setting: Setting, folder: Path) -> None:
    points = shapely.points(write_zones(setting, folder, 5_000_000))
    fares = setting.rng.uniform(3, 60, len(points)).round(2)
    firms = np.array([f"Firm {number}" for number in range(1000)], dtype=object)
    write(folder / "rides.parquet", points, fare=fares, firm=setting.rng.choice(firms, len(points)))


def visits(setting: Setting, folder: Path) -> None:
    for name, rows in (("shops", 200_000), ("visits", 3_000_000)):
        points = shapely.points(round_landmarks(setting, rows))
        write(folder / f"{name}.parquet", points, brand=setting.rng.integers(0, 10, len(points)))


def parcels(setting: Setting, folder: Path) -> None:
    """A mesh of uneven quadrilaterals, which share their edges exactly, and two copies of it."""
    side = round(setting.rows(200_000) ** 0.5)
    nodes = np.stack(np.mgrid[: side + 1, : side + 1], axis=2)
    nodes = (nodes + setting.rng.uniform(-0.2, 0.2, nodes.shape)) * 0.001
    corners = [nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]]
    rings = np.stack(corners, axis=2).reshape(-1, 4, 2)
    write(folder / "parcels.parquet", shapely.polygons(setting.rng.permutation(rings)))
    write(folder / "shifted.parquet", shapely.polygons(setting.rng.permutation(rings) + 0.0004))

    # Each starts at another corner, so comparing bytes will not do, and half have moved it.
    redrawn = np.roll(setting.rng.permutation(rings), 1, axis=1)
    redrawn[::2, 0] += 0.00005
    write(folder / "redrawn.parquet", shapely.polygons(redrawn))


def two_clouds(setting: Setting, folder: Path) -> None:
    for name in ("left", "right"):
        write(folder / f"{name}.parquet", shapely.points(round_places(setting, 2_000_000)))


def two_patchworks(setting: Setting, folder: Path) -> None:
    for name in ("left", "right"):
        write(folder / f"{name}.parquet", hexagons(setting, 500_000, 0.001, 0.004))


def two_networks(setting: Setting, folder: Path) -> None:
    for name in ("left", "right"):
        write(folder / f"{name}.parquet", walks(setting, 300_000))


def stack(setting: Setting, folder: Path) -> None:
    write_zones(setting, folder, 1)
    times_square = shapely.Point(-73.9855, 40.758)
    write(folder / "points.parquet", np.full(setting.rows(10_000_000), times_square))


def island(setting: Setting, folder: Path) -> None:
    """One polygon of a million vertices, with bays at every scale, as a coast has."""
    angles = np.linspace(0, 2 * np.pi, setting.rows(1_000_000), endpoint=False)
    waves = 3 ** np.arange(1, 12)
    phases = setting.rng.uniform(0, 2 * np.pi, len(waves))
    radii = 5 + (2 * waves**-0.8 * np.sin(angles[:, None] * waves + phases)).sum(axis=1)
    coast = shapely.Polygon(np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1))
    positions = setting.rng.uniform(-7, 7, (setting.rows(2_000_000), 2))
    write(folder / "island.parquet", np.array([coast]))
    write(folder / "points.parquet", shapely.points(positions))
    shapely.prepare(coast)
    (folder / KNOWN_COUNT).write_text(str(shapely.intersects_xy(coast, positions).sum()))


def diamonds(setting: Setting, folder: Path) -> None:
    """A thousand diamonds round one centre, and a million points that are in every one's box."""
    unit = 2**20  # whole multiples of its inverse add up exactly
    radii = setting.rng.integers(unit, 2 * unit, 1000)
    positions = setting.rng.integers(-unit, unit, (setting.rows(1_000_000), 2))
    corners = radii[:, None, None] * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    write(folder / "diamonds.parquet", shapely.polygons(corners / unit))
    write(folder / "points.parquet", shapely.points(positions / unit))
    reaches = np.sort(np.abs(positions).sum(axis=1))
    (folder / KNOWN_COUNT).write_text(str(np.searchsorted(reaches, radii, side="right").sum()))
