"""The same seeded rows in each format and layout that we read."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.orc
import pyarrow.parquet as pq
import pyogrio.raw
import shapely
from workloads import (
    Setting,
    geo_metadata,
    geo_table,
    hexagons,
    write_counties,
    write_table,
    write_zones,
)

PART_ROWS = 1250

# GDAL reads some formats far more slowly than others, so those get fewer rows.
GDAL_ROWS = {
    "geojson": 100_000,
    "geojsonl": 100_000,
    "shp": 1_000_000,
    "gpkg": 1_000_000,
    "fgb": 1_000_000,
}


def z_order(positions: np.ndarray) -> np.ndarray:
    """The order of the rows along a Z-curve through their ranks."""
    x, y = positions.argsort(axis=0).argsort(axis=0).T
    keys = np.zeros_like(x)
    for bit in range(len(x).bit_length()):
        keys |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << 2 * bit + 1
    return keys.argsort()


def point_files(setting: Setting, folder: Path) -> None:
    positions = write_zones(setting, folder, 5_000_000).round(6)
    table = geo_table(shapely.points(positions))
    write_table(folder / "zstd.parquet", table, "zstd")
    write_table(folder / "sorted.parquet", table.take(z_order(positions)))
    pq.write_table(table, folder / "one-group.parquet", row_group_size=len(table))
    (folder / "parts").mkdir(exist_ok=True)
    for number, start in enumerate(range(0, len(table), PART_ROWS)):
        write_table(folder / f"parts/part-{number:05}.parquet", table.slice(start, PART_ROWS))

    lon, lat = positions.T
    plain = pa.table({"id": table["id"], "lon": lon, "lat": lat})
    write_table(folder / "lonlat.parquet", plain)
    pyarrow.orc.write_table(plain, folder / "lonlat.orc", compression="snappy")
    with pa.output_stream(folder / "lonlat.csv.gz") as file:
        pyarrow.csv.write_csv(plain, file)

    fields = [pa.field(name, pa.float64(), nullable=False) for name in "xy"]
    points = pa.StructArray.from_arrays([lon, lat], fields=fields)
    native = pa.table({"id": table["id"], "geometry": points})
    native = native.replace_schema_metadata(geo_metadata("point", "Point"))
    write_table(folder / "geoarrow.parquet", native)


def polygon_files(setting: Setting, folder: Path) -> None:
    write_counties(setting, folder)
    polygons = hexagons(setting, max(GDAL_ROWS.values()))
    text = pa.table({"id": np.arange(len(polygons)), "wkt": shapely.to_wkt(polygons, 7)})
    pyarrow.csv.write_csv(text, folder / "buildings.csv")
    for extension, rows in GDAL_ROWS.items():
        wkb = shapely.to_wkb(polygons[: setting.rows(rows)])
        pyogrio.raw.write(
            folder / f"buildings.{extension}",
            wkb,
            field_data=[np.arange(len(wkb), dtype=np.int32)],
            fields=["building"],
            geometry_type="Polygon",
            crs="EPSG:4326",
        )
