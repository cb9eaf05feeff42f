"""Every join that the benchmark runs: its files, and what it asks of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import formats
import shapes
import workloads
from query import Query
from workloads import Setting


@dataclass(frozen=True)
class Case:
    generate: Callable[[Setting, Path], None]  # cases that share this and `size` share a folder
    left: str
    right: str
    query: Query = Query()
    size: float = 1  # times the run's scale
    stored: str | None = None  # the right input's geometry, as a key of peers.GEOMETRIES

    def asking(self, **changes: str | float) -> "Case":
        return replace(self, query=replace(self.query, **changes))

    def sized(self, size: float) -> "Case":
        return replace(self, size=size)

    def swapped(self, predicate: str) -> "Case":
        return replace(self, left=self.right, right=self.left).asking(predicate=predicate)


CONTAINS = Query("contains")
SIDES = ("left.parquet", "right.parquet")

MAIN = {
    each.name: Case(each.generate, each.left, each.right, Query(each.predicate, each.distance))
    for each in workloads.WORKLOADS
}
TELECOM = MAIN["telecom"]
CSV = Case(workloads.trips, "zones.parquet", "trips.csv", CONTAINS, stored="lonlat")
ENRICH = TELECOM.asking(out="parquet", columns="subscriber,time,region,district")
SMALL = Case(shapes.places, "countries.parquet", "places.parquet")

RIDES = Case(shapes.rides, "zones.parquet", "rides.parquet", CONTAINS)
VISITS = Case(shapes.visits, "shops.parquet", "visits.parquet", Query("dwithin"))


def parcels(right: str, predicate: str) -> Case:
    return Case(shapes.parcels, "parcels.parquet", right, Query(predicate))


def points_as(file: str, stored: str | None = None) -> Case:
    return Case(formats.point_files, "zones.parquet", file, CONTAINS, stored=stored)


def polygons_as(extension: str, stored: str | None = None) -> Case:
    return Case(formats.polygon_files, "counties.parquet", f"buildings.{extension}", stored=stored)


def written_as(extension: str) -> Case:
    return RIDES.asking(out=extension, columns="left.id,fare,firm")


# Inputs that strain an index or a grid, so they are previewed and tuned too.
ODD = {
    "both-points": Case(shapes.two_clouds, *SIDES, Query("dwithin", 0.005)),
    "both-polygons": Case(shapes.two_patchworks, *SIDES),
    "lines": Case(shapes.two_networks, *SIDES),
    "identical-points": Case(shapes.stack, "zones.parquet", "points.parquet", CONTAINS),
    "million-vertices": Case(shapes.island, "island.parquet", "points.parquet"),
    "billion-candidates": Case(shapes.diamonds, "diamonds.parquet", "points.parquet"),
}

WIDE = {
    "contains": RIDES,
    "within": RIDES.swapped("within"),
    "covers": MAIN["buildings"].asking(predicate="covers"),
    "covered-by": MAIN["tracks"].swapped("covered-by"),
    "intersects": parcels("shifted.parquet", "intersects"),
    "touches": parcels("parcels.parquet", "touches"),
    "overlaps": parcels("shifted.parquet", "overlaps"),
    "equals": parcels("redrawn.parquet", "equals"),
    "crosses": ODD["lines"].asking(predicate="crosses"),
    "dwithin": ODD["lines"].asking(predicate="dwithin", distance=0.001),
    "left": RIDES.swapped("within").asking(how="left"),
    "right": MAIN["near"].swapped("dwithin").asking(how="right"),
    "semi": RIDES.swapped("within").asking(how="semi"),
    "anti": MAIN["near"].asking(how="anti"),
    "group-by": RIDES.asking(group_by="firm"),
    "equal": VISITS.asking(distance=0.01, equal="brand"),
    "metres": VISITS.asking(metres=500),
    "large-left": MAIN["countries"].sized(0.2).swapped("intersects"),
    "large-right": MAIN["countries"].sized(0.2),
    "read-geoarrow": points_as("geoarrow.parquet", "geoarrow"),
    "read-lonlat": points_as("lonlat.parquet", "lonlat"),
    "read-zstd": points_as("zstd.parquet"),
    "read-orc": points_as("lonlat.orc", "lonlat"),
    "read-csv-gzip": points_as("lonlat.csv.gz", "lonlat"),
    "read-csv-wkt": polygons_as("csv", "wkt"),
    "read-geojson": polygons_as("geojson"),
    "read-geojsonseq": polygons_as("geojsonl"),
    "read-shapefile": polygons_as("shp"),
    "read-geopackage": polygons_as("gpkg"),
    "read-flatgeobuf": polygons_as("fgb"),
    "write-parquet": written_as("parquet"),
    "write-csv": written_as("csv"),
    "write-geopackage": written_as("gpkg").sized(0.1),
    "one-row-group": points_as("one-group.parquet"),
    "many-parts": points_as("parts"),
    "sorted": points_as("sorted.parquet"),
    **ODD,
}
