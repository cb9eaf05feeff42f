"""Runs joins' plans on real Sedona, and keeps the event logs. Delete one to make it again."""

import multiprocessing
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from joins import JOINS, Join
from local_spark import HOME, run_job, session, skewscope
from pyspark.sql import SparkSession

OPEN_SESSION = ExitStack()  # in a join's own process


def folder_of(join: Join) -> Path:
    return HOME / "joins" / join.name


def start(name: str, heap: str) -> None:
    join = JOINS[name]
    folder = folder_of(join)
    # As on a cluster that has been at work for a while, the heap has stopped growing.
    conf = {
        "spark.driver.memory": heap,
        "spark.driver.extraJavaOptions": f"-Xms{heap} -XX:+AlwaysPreTouch",
    }
    OPEN_SESSION.enter_context(session(join.version, folder / "running", conf))


def run(name: str, number: int) -> None:
    join = JOINS[name]
    began = time.monotonic()
    run_job(SparkSession.active(), folder_of(join), join.condition, join.plans[number])
    print(f"{name}: {time.monotonic() - began:.1f} s, {join.plans[number]}", flush=True)


def finish(name: str) -> None:
    OPEN_SESSION.close()
    folder = folder_of(JOINS[name])
    (folder / "running").rename(folder / "log")
    shutil.rmtree(folder / "out", ignore_errors=True)


def record(joins: Sequence[Join], order: Sequence[int], heap: str) -> None:
    """Runs the plans with those numbers. The joins take turns, each in a JVM of its own."""
    if all((folder_of(join) / "log").exists() for join in joins):
        return
    for join in joins:
        shutil.rmtree(folder_of(join), ignore_errors=True)
        join.write(folder_of(join))
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        pools = {join.name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for join in joins}
        for step in [(start, heap), *((run, number) for number in order), (finish,)]:
            for name, pool in pools.items():
                pool.submit(step[0], name, *step[1:]).result()


def compared(join: Join, order: Sequence[int]) -> list[dict[str, Any]]:
    """The fastest run of each plan, with its forecast, and its stages under their phases.

    On a cluster nearly all the work is done by compiled code, which a first run here is not.
    """
    log = skewscope("log", folder_of(join) / "log", "--study", folder_of(join) / "study.json")
    stages = {stage["id"]: stage for stage in log["stages"]}
    fastest = {}
    for number, one in sorted(
        zip(order, log["joins"], strict=True), key=lambda pair: -pair[1]["seconds"]
    ):
        for phase in one["phases"].values():
            phase |= stages.get(phase["stage"], {})
        fastest[number] = one
    return [fastest[number] for number in sorted(fastest)]
