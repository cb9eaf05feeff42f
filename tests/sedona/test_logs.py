"""`log` on what real Spark writes, and the preview beside Sedona's own counters."""

import pytest
from joins import CONTAINS, blobs, points, setting_for, towns, write_sides
from local_spark import VERSIONS, Plan, run_job, session, skewscope

# No random sample shapes this grid, so every task can be predicted.
PLAN = Plan(grid="equalgrid", partitions=16, index="quadtree")
SECRET = "correct-horse-battery"
COUNTERS = ("id", "build", "stream", "candidates", "results")


def run_with_each_codec(folder, version, codecs):
    for codec in codecs:
        conf = {
            "spark.eventLog.compress": "true",
            "spark.eventLog.compression.codec": codec,
            "spark.eventLog.rolling.enabled": str(codec == "lzf"),
            "spark.app.name": f"as {SECRET}",
            "spark.own.dbPwd": SECRET,  # Spark does not hide this one itself
            "sedona.join.spatitionside ": "left",
        }
        with session(version, folder / codec, conf) as spark:
            run_job(spark, folder, CONTAINS, PLAN)


@pytest.mark.parametrize(
    ("version", "codecs"), [(VERSIONS[0], ["zstd"]), (VERSIONS[1], ["lz4", "snappy", "lzf"])]
)
def test_a_log_in_any_codec_shows_the_previews_counters(tmp_path, in_new_jvm, version, codecs):
    setting = setting_for("logs")
    write_sides(
        tmp_path, (blobs(setting, towns(setting, 300), 0.1, 20), points(setting, 20_000)), 3
    )
    study = CONTAINS.study(tmp_path)
    in_new_jvm(run_with_each_codec, tmp_path, version, codecs)

    preview = skewscope("preview", study, *PLAN.options())
    for codec in codecs:
        log = skewscope("log", tmp_path / codec, "--study", study)
        (join,) = log["joins"]
        assert log["sedona"] == version
        assert join["plan"] == preview["plan"]
        assert [[cell[key] for key in COUNTERS] for cell in join["cells"]] == [
            [cell[key] for key in COUNTERS] for cell in preview["cells"]
        ]
        assert {stage["phase"] for stage in join["forecast"]["stages"]} == {
            "start",
            *join["phases"],
        }
        assert "ignored-setting" in [finding["code"] for finding in log["findings"]]
        assert SECRET not in str(log)
