"""The Spark session, and records moved through it."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa
from delta import DeltaTable
from pyspark import SparkContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from lake.schema import arrow_schema, from_arrow, to_arrow
from lake.scope import Scope
from lake.settings import SparkSettings
from lake.table import Table
from law.records import Record

# A row can hold a whole opinion, so batches stay small.
_ROWS_IN_A_BATCH = 64
_LOOPBACK = "127.0.0.1"


@dataclass
class Lake:
    """One scope's tables, as Spark sees them."""

    spark: SparkSession
    scope: Scope

    def frame[R: Record](self, rows: Sequence[R], record: type[R]) -> DataFrame:
        return self.spark.createDataFrame(to_arrow(rows, record))

    def read(self, table: Table[Any]) -> DataFrame:
        return self._delta(table).toDF()

    def update(self, table: Table[Any], where: Any, values: dict[str, Any]) -> None:
        self._delta(table).update(where, values)

    def merge(self, table: Table[Any], rows: DataFrame, update: Sequence[str] = ()) -> None:
        """Inserts rows with new keys; of the others, takes only the `update` columns."""
        on = " AND ".join(f"old.{column} = new.{column}" for column in table.key)
        merge = self._delta(table).alias("old").merge(rows.alias("new"), on)
        if update:
            changed = " OR ".join(f"NOT old.{column} <=> new.{column}" for column in update)
            merge = merge.whenMatchedUpdate(changed, {name: f"new.{name}" for name in update})
        merge.whenNotMatchedInsertAll().execute()

    def _delta(self, table: Table[Any]) -> DeltaTable:
        table.create(self.scope)
        return DeltaTable.forPath(self.spark, table.uri(self.scope))


def map_records[A: Record, B: Record](
    rows: DataFrame, source: type[A], work: Callable[[A], Iterable[B]], result: type[B]
) -> DataFrame:
    """Runs `work` on the executors, a record at a time."""

    def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        made = (out for batch in batches for row in from_arrow(batch, source) for out in work(row))
        for chunk in batched(made, _ROWS_IN_A_BATCH):
            yield from to_arrow(chunk, result).to_batches()

    return rows.mapInArrow(run, from_arrow_schema(arrow_schema(result)))


@contextmanager
def session(
    scope: Scope, jars: Sequence[Path], settings: SparkSettings, job: str
) -> Iterator[Lake]:
    if scope.matter:
        _stop_jvm()
    shutil.rmtree(scope.root / "scratch" / job, ignore_errors=True)
    scratch = scope.folder(f"scratch/{job}")
    os.environ["PYSPARK_PYTHON"] = sys.executable
    # Executors on other machines must be able to reach the driver.
    if settings.is_local or urlsplit(settings.master).hostname in (_LOOPBACK, "localhost"):
        os.environ.update(SPARK_LOCAL_IP=_LOOPBACK, SPARK_LOCAL_HOSTNAME=_LOOPBACK)
    class_path = os.pathsep.join(map(str, jars))
    logging = Path(__file__).with_name("log4j2.properties").as_uri()
    options = {
        "spark.driver.memory": settings.memory,
        "spark.executor.memory": settings.memory,
        "spark.driver.extraClassPath": class_path,
        "spark.executor.extraClassPath": class_path,
        # Python does the heavy work; an optimising compiler would only compete with it for cores.
        "spark.driver.extraJavaOptions": (
            f"-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dlog4j2.configurationFile={logging}"
        ),
        "spark.local.dir": str(scratch),
        "spark.executorEnv.TMPDIR": str(scratch),
        "spark.authenticate": str(settings.is_local).lower(),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(scratch),
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": str(
            2 * (os.cpu_count() or 1) if settings.is_local else 200
        ),
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.execution.arrow.maxRecordsPerBatch": str(_ROWS_IN_A_BATCH),
        "spark.sql.inMemoryColumnarStorage.batchSize": str(_ROWS_IN_A_BATCH),
        "spark.sql.parquet.columnarReaderBatchSize": "256",
        "spark.sql.parquet.compression.codec": "zstd",
        "spark.databricks.delta.snapshotPartitions": "1",
    }
    builder = SparkSession.Builder().appName("nightclerk").master(settings.master)
    os.environ.pop("SPARK_LOCAL_DIRS", None)  # it would outrank the scope's own folder
    spark = builder.config(
        map={**options, **scope.storage.for_spark(), **settings.options}
    ).getOrCreate()
    try:
        yield Lake(spark, scope)
    finally:
        spark.stop()
        if scope.matter:
            _stop_jvm()
            shutil.rmtree(scratch, ignore_errors=True)


def _stop_jvm() -> None:
    """A JVM keeps its first scratch folder and Delta's caches for life, so a matter has its own."""
    if gateway := SparkContext._gateway:
        gateway.shutdown()
        gateway.proc.kill()
        gateway.proc.wait()
        SparkContext._gateway = SparkContext._jvm = None
