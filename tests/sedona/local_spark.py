"""Real Sedona on this machine's cores, and the jobs that Skewscope forecasts."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

ROOT = Path(__file__).resolve().parents[2]
HOME = ROOT / "build/sedona"
CLI = ROOT / "build/release/bin/skewscope-cli"
VERSIONS = ("1.7.1", "1.8.1")


def skewscope(*arguments: object) -> Any:  # noqa: ANN401 - any JSON document
    command = [str(argument) for argument in (CLI, *arguments, "--json")]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def jar(version: str) -> Path:
    return HOME / f"jars/sedona-spark-shaded-3.5_2.12-{version}.jar"


@dataclass(frozen=True)
class Plan:
    grid: str = "kdbtree"
    partitions: int = 64
    grid_side: str = "right"
    index: str = "rtree"
    index_side: str = "left"
    broadcast: str | None = None
    nested_loop: bool = False
    action: str = "write"

    def conf(self) -> dict[str, str]:
        return {
            "sedona.join.optimizationmode": "none" if self.nested_loop else "nonequi",
            "sedona.join.autoBroadcastJoinThreshold": "-1",
            "sedona.join.gridtype": self.grid,
            "sedona.join.numpartition": str(self.partitions),
            "sedona.join.spatitionside": self.grid_side,
            "sedona.join.indexbuildside": self.index_side,
            "sedona.global.index": str(self.index != "none").lower(),
            "sedona.global.indextype": "rtree" if self.index == "none" else self.index,
        }

    def options(self) -> list[str]:
        """The same plan for Skewscope."""
        options = ["--grid", self.grid, "--partitions", str(self.partitions)]
        options += ["--grid-side", self.grid_side, "--index", self.index]
        options += ["--index-side", self.index_side, "--broadcast", self.broadcast or "off"]
        return [*options, "--action", self.action, *["--nested-loop"] * self.nested_loop]


@dataclass(frozen=True)
class Condition:
    predicate: str = "intersects"
    distance: str | None = None  # as Skewscope spells it

    def sql(self) -> str:
        if self.distance is None:
            return f"ST_{self.predicate.replace('-', '')}(l_geometry, r_geometry)"
        length, in_metres, surface = self.distance.partition("m")
        if not in_metres:
            return f"ST_DWithin(l_geometry, r_geometry, {length})"
        return f"ST_Distance{surface.strip() or 'sphere'}(l_geometry, r_geometry) <= {length}"

    def study(self, folder: Path) -> Path:
        """Writes a study of the folder's `left` and `right`."""
        join = {"predicate": self.predicate, "distance": self.distance}
        study = {"format": "skewscope-study", "version": 1, "join": join}
        path = folder / "study.json"
        path.write_text(json.dumps(study | {"left": {"path": "left"}, "right": {"path": "right"}}))
        return path


@contextmanager
def session(
    version: str = VERSIONS[-1], log: Path | None = None, conf: Mapping[str, str] | None = None
) -> Iterator[SparkSession]:
    """A process's first session fixes the release and the heap of all its later ones."""
    settings = {
        "spark.master": "local[2]",
        "spark.driver.memory": "8g",
        "spark.driver.extraClassPath": str(jar(version)),
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrator": "org.apache.sedona.core.serde.SedonaKryoRegistrator",
        "spark.kryoserializer.buffer.max": "1g",
        "spark.sql.extensions": "org.apache.sedona.sql.SedonaSqlExtensions",
        "spark.sql.autoBroadcastJoinThreshold": "-1",
        # One partition for each file.
        "spark.sql.files.openCostInBytes": "1g",
        "spark.sql.files.maxPartitionBytes": "1g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.eventLog.enabled": str(log is not None).lower(),
    }
    if log is not None:
        log.mkdir(parents=True, exist_ok=True)
        settings["spark.eventLog.dir"] = log.as_uri()
    spark = SparkSession.builder.config(map={**settings, **(conf or {})}).getOrCreate()
    try:
        yield spark
    finally:
        spark.stop()


def read_side(spark: SparkSession, folder: Path, side: str, plan: Plan) -> DataFrame:
    rows = spark.read.format("geoparquet").load(str(folder / side))
    # Asked of the JVM, since Python can read a schema only with Sedona's own package.
    rows = rows.toDF(*(f"{side[0]}_{name}" for name in rows._jdf.columns()))
    return sql.broadcast(rows) if plan.broadcast == side else rows


def run_job(spark: SparkSession, folder: Path, condition: Condition, plan: Plan) -> int | None:
    """Counts the join, or writes all its columns with the geometry of the side that it enriches."""
    for key, value in plan.conf().items():
        spark.conf.set(key, value)
    left, right = (read_side(spark, folder, side, plan) for side in ("left", "right"))
    joined = left.join(right, sql.expr(condition.sql()))
    if plan.action == "count":
        return joined.count()
    outer = "r_geometry" if condition.predicate in ("within", "covered-by") else "l_geometry"
    joined.drop(outer).write.format("geoparquet").mode("overwrite").save(str(folder / "out"))
    return None
