"""The sampler under real spark-submit, and the forecasts that its bundles give."""

import json
import statistics
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import shapely
from joins import blobs, lines, points, setting_for, tiles, towns, widened, write_sides
from local_spark import VERSIONS, jar, skewscope

ODD_NAME = 'it\'s "odd" $(x)'


def make_bundle(folder, version, *options):
    script, bundle = folder / "sampler.py", folder / "bundle"
    skewscope("sampler", "--out", script, *options)
    submit = ["spark-submit", "--master", "local[2]", "--driver-memory", "4g"]
    submit += ["--driver-class-path", jar(version), "--conf", "spark.log.level=ERROR"]
    submit += ["--conf", "spark.sql.shuffle.partitions=4", "--conf", "spark.ui.enabled=false"]
    subprocess.run([*submit, script, "--bundle", bundle], check=True, cwd=folder)
    return bundle, json.loads((bundle / "manifest.json").read_text())


def paths_in(folder):
    return ["--left-path", folder / "left", "--right-path", folder / "right"]


def pairs(left, right, *options):
    return skewscope("join", left, right, *options)["pairs"]


@pytest.mark.parametrize(
    ("distance", "version"),
    [
        ([], VERSIONS[1]),
        pytest.param(["--distance", "0.01"], VERSIONS[0], marks=pytest.mark.slow),
        pytest.param(["--distance", "1.5km"], VERSIONS[1], marks=pytest.mark.slow),
    ],
)
def test_a_bundle_holds_every_partner_and_no_other_column(tmp_path, distance, version):
    setting = setting_for("partners")
    sizes = [blobs(setting, towns(setting, n), r, 12) for n, r in ((8000, 0.003), (500, 0.05))]
    tracks = widened(setting, lines(setting, towns(setting, 20_000), 0.002, 4), 1, 1, 20)
    write_sides(tmp_path, (pa.concat_tables(sizes), tracks), 3)
    options = [*paths_in(tmp_path), *distance, "--size", "100m", "--right-where", "id % 2 = 0"]
    bundle, manifest = make_bundle(
        tmp_path, version, *options, "--left-sample", "10%", "--right-sample", "5%"
    )

    left, right = manifest["left"], manifest["right"]
    assert (left["rows"], right["rows"]) == (8500, 10_000)
    assert (right["columns"], right["row_bytes"]) == (3, 44)
    assert left["bounds"] == skewscope("inspect", tmp_path / "left")["bounds"]
    for file in bundle.rglob("*.parquet"):
        assert pq.read_schema(file).names == ["geometry"]
    sample, partners = bundle / right["sample"], bundle / left["partners"]
    assert pairs(partners, sample, *distance) == pairs(tmp_path / "left", sample, *distance) > 0
    assert skewscope("inspect", partners)["rows"] < left["rows"] * 0.8


@pytest.mark.slow
def test_a_small_side_stays_whole_and_the_other_fits_the_cap(tmp_path):
    setting = setting_for("cap")
    lon, lat = towns(setting, 200_000).T
    (tmp_path / "right").mkdir()
    pq.write_table(pa.table({"lon": lon, "lat": lat, ODD_NAME: lon}), tmp_path / "right/0.parquet")
    wkt = shapely.to_wkt(shapely.from_wkb(tiles(10)["geometry"]))
    (tmp_path / ODD_NAME).write_text("shape\n" + "".join(f'"{text}"\n' for text in wkt))
    options = [
        "--left-path",
        tmp_path / ODD_NAME,
        "--left-format",
        "csv",
        "--left-geometry",
        "shape",
    ]
    options += ["--right-table", f"parquet.`{tmp_path}/right`", "--right-geometry", "lon,lat"]
    bundle, manifest = make_bundle(tmp_path, VERSIONS[0], *options, "--size", "1m")

    assert manifest["left"]["rate"] == 1 and manifest["left"]["partners"] is None
    assert sum(file.stat().st_size for file in bundle.rglob("*.parquet")) < 2**20
    assert skewscope("preview", bundle)["pairs"] == pytest.approx(200_000, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("shapes", ["rectangles", "polygons"])
def test_a_fortieth_of_both_sides_forecasts_the_slowest_task(tmp_path, shapes):
    setting = setting_for(shapes)
    left = (
        tiles(1000)
        if shapes == "rectangles"
        else blobs(setting, towns(setting, 400_000, 0.5), 0.004, 16)
    )
    write_sides(tmp_path, (left, points(setting, 8_000_000)), 8)
    shares = ["--left-sample", "2.5%", "--right-sample", "2.5%"]
    bundle, manifest = make_bundle(tmp_path, VERSIONS[1], *paths_in(tmp_path), *shares)
    assert manifest["left"]["rate"] == manifest["right"]["rate"] == 0.025

    whole = [tmp_path / "left", tmp_path / "right"]
    for plan in SAMPLED_PLANS:
        expected = slowest_task(*whole, *plan)
        assert slowest_task(bundle, *plan) == pytest.approx(expected, rel=0.15)
        assert slowest_task(*whole, *plan, "--right-sample", "2.5%") == pytest.approx(
            expected, rel=0.15
        )


SAMPLED_PLANS = [
    ["--grid-side", "left", "--partitions", 64],
    ["--grid-side", "right", "--partitions", 64],
    ["--grid-side", "right", "--partitions", 200, "--grid", "quadtree", "--index", "quadtree"],
    ["--grid-side", "left", "--partitions", 256, "--grid", "equalgrid", "--index-side", "right"],
]


def slowest_task(*arguments):
    """The median over grids that Sedona may draw, whose slowest tasks can differ twofold."""
    previews = [skewscope("preview", *arguments, "--seed", seed) for seed in range(1, 16)]
    return statistics.median(preview["forecast"]["task_seconds"]["max"] for preview in previews)
