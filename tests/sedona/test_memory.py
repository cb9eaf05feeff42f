"""The plans that we call out of memory fail on Sedona, and those that we offer instead pass."""

from dataclasses import replace

import pytest
from joins import CONTAINS, points, setting_for, tiles, write_sides
from local_spark import Plan, run_job, session, skewscope
from py4j.protocol import Py4JError

HEAP = "512m"
CLUSTER = ["--executors", 1, "--executor-cores", 2, "--executor-memory", HEAP]


def count_or_failure(folder, plan, conf):
    # The error names itself on standard output, and the JVM does not limp on after it.
    small = {
        "spark.driver.memory": HEAP,
        "spark.driver.extraJavaOptions": "-XX:+ExitOnOutOfMemoryError",
    }
    try:
        with session(conf=small | conf) as spark:
            return run_job(spark, folder, CONTAINS, plan)
    except (Py4JError, ConnectionError) as error:
        return str(error)


def finding_in(preview, code):
    (finding,) = [finding for finding in preview["findings"] if finding["code"] == code]
    assert finding["severity"] == "error"
    return finding


def offered(finding, plan):
    keys = ("grid", "partitions", "grid_side", "index", "index_side")
    return replace(plan, **{key: finding["remedy"][key] for key in keys})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memory")
    write_sides(folder, (tiles(60), points(setting_for("memory"), 2_400_000)), 4)
    CONTAINS.study(folder)
    return folder


def test_an_index_too_large_for_the_heap(folder, in_new_jvm, capfd):
    plan = Plan(
        grid="equalgrid", partitions=1, grid_side="left", index_side="right", action="count"
    )
    preview = skewscope("preview", folder / "study.json", *plan.options(), *CLUSTER)
    remedy = offered(finding_in(preview, "executor-memory"), plan)

    assert isinstance(in_new_jvm(count_or_failure, folder, plan, {}), str)
    assert "OutOfMemoryError" in capfd.readouterr().out
    assert in_new_jvm(count_or_failure, folder, remedy, {}) == preview["pairs"]


@pytest.mark.slow
def test_a_broadcast_too_large_for_the_heap(folder, in_new_jvm, capfd):
    plan = Plan(broadcast="right", action="count")
    preview = skewscope("preview", folder / "study.json", *plan.options(), *CLUSTER)
    remedy = replace(offered(finding_in(preview, "executor-memory"), plan), broadcast=None)

    assert isinstance(in_new_jvm(count_or_failure, folder, plan, {}), str)
    assert "OutOfMemoryError" in capfd.readouterr().out
    assert in_new_jvm(count_or_failure, folder, remedy, {}) == preview["pairs"]


@pytest.mark.slow
def test_a_sample_too_large_for_the_driver(folder, in_new_jvm):
    plan, limit = Plan(action="count"), "700k"
    options = [*plan.options(), *CLUSTER, "--max-result-size", limit]
    preview = skewscope("preview", folder / "study.json", *options)
    remedy = offered(finding_in(preview, "result-size"), plan)

    conf = {"spark.driver.maxResultSize": limit}
    assert "maxResultSize" in in_new_jvm(count_or_failure, folder, plan, conf)
    assert in_new_jvm(count_or_failure, folder, remedy, conf) == preview["pairs"]
