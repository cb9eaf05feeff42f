"""Times `skewscope-cli log` on a gigabyte of a real log's events, beside DuckDB's sum of them."""

import json
import re
import subprocess
import time
from pathlib import Path

import duckdb
import pyarrow as pa

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT.parent / "shared/data/spark-logs/nds_q72_dataproc_2_2.zstd"
LOG = ROOT / "build/benchmarks/long-log"

QUERY = """
SELECT count(*), max(info['Finish Time'] - info['Launch Time'])
FROM (SELECT Event, "Stage ID", "Task Info" AS info FROM read_ndjson(?, columns = {
    Event: 'VARCHAR', "Stage ID": 'BIGINT',
    "Task Info": 'STRUCT("Launch Time" BIGINT, "Finish Time" BIGINT)'}))
WHERE Event = 'SparkListenerTaskEnd' GROUP BY "Stage ID"
"""


def write_log() -> None:
    """The same run again and again, as further stages and tasks."""
    text = pa.input_stream(SOURCE, "zstd").read()
    LOG.parent.mkdir(parents=True, exist_ok=True)
    with LOG.open("wb") as file:
        for copy in range(1, 10**9 // len(text) + 2):
            file.write(
                re.sub(rb'("(?:Stage|Task) ID":)(\d+)', rb"\g<1>%d00\2" % (100 + copy), text)
            )


def main() -> None:
    write_log()
    command = [
        "time",
        "--format",
        "%e %M",
        ROOT / "build/release/bin/skewscope-cli",
        "log",
        LOG,
        "--json",
    ]
    done = subprocess.run(command, check=True, capture_output=True)
    seconds, kibibytes = done.stderr.split()[-2:]
    tasks = sum(stage["tasks"] for stage in json.loads(done.stdout)["stages"])

    start = time.perf_counter()
    stages = duckdb.execute(QUERY, [str(LOG)]).fetchall()
    peer = time.perf_counter() - start
    if tasks != sum(count for count, _ in stages):
        raise SystemExit("DuckDB counts other tasks.")
    print(
        f"{LOG.stat().st_size / 1e9:.2f} GB, {tasks:,} tasks: {float(seconds):.2f} s and ", end=""
    )
    print(f"{int(kibibytes) * 1024 / 1e6:.0f} MB; DuckDB {peer:.2f} s")
    LOG.unlink()


if __name__ == "__main__":
    main()
