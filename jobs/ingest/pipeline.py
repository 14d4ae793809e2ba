"""The Spark half of ingest. Every write is a MERGE on deterministic keys, so a rerun is safe."""

import logging
from collections.abc import Sequence
from datetime import datetime

from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql import functions as f

from jobs.ingest.derive import Derived, Group, Membership, derive, memberships
from jobs.ingest.discover import Source
from jobs.ingest.poison import Watched
from jobs.ingest.read import Outcome
from lake import tables
from lake.rows import SourceFile
from lake.spark import Lake, map_records
from law.records import Document

log = logging.getLogger("nightclerk")
_FILES_IN_A_TASK = 200


def run(
    lake: Lake, sources: Sequence[Source], corrected: Sequence[str], read: Watched, now: datetime
) -> None:
    """`corrected` are the ids of earlier sources whose tags these sources replace."""
    _store_readings(lake, sources, corrected, read)
    log.info("Cutting passages")
    touched = lake.spark.createDataFrame(
        [(key,) for key in [*(s.id for s in sources), *corrected]], ["source_id"]
    )
    _store_documents(lake, _works_touched(lake, touched), now)
    # The ledger comes last: a file counts as done only when all that it gave is stored.
    changing = ["id", "content_digest", "stamp"]
    ledger = [
        SourceFile(**s.model_dump(include={"location", *changing}), read_at=now) for s in sources
    ]
    lake.merge(tables.SOURCES, lake.frame(ledger, SourceFile), [*changing, "read_at"])


def _store_readings(
    lake: Lake, sources: Sequence[Source], corrected: Sequence[str], read: Watched
) -> None:
    cores = lake.spark.sparkContext.defaultParallelism
    tasks = max(min(len(sources), 2 * cores), len(sources) // _FILES_IN_A_TASK)
    files = lake.frame(sources, Source).repartition(tasks)
    outcomes = map_records(files, Source, read, Outcome).persist(StorageLevel.DISK_ONLY)
    readings, set_aside = (
        outcomes.where(f.col(name).isNotNull()).select(f"{name}.*")
        for name in ("reading", "quarantined")
    )
    lake.merge(tables.READINGS, readings, ["read_at", "withdrawn"])
    if not set_aside.isEmpty():
        lake.merge(tables.QUARANTINE, set_aside)
    if corrected:
        lake.update(
            tables.READINGS, f.col("source_id").isin(list(corrected)), {"withdrawn": "true"}
        )
    outcomes.unpersist()


def _works_touched(lake: Lake, sources: DataFrame) -> DataFrame:
    """Every reading of each authority that one of these sources speaks of, with its `work`."""
    readings = lake.read(tables.READINGS)
    fresh = readings.join(f.broadcast(sources), "source_id", "semi")
    headers = readings.drop("body").withColumn("block", f.coalesce("jurisdiction", f.lit("")))
    blocks = fresh.select(f.coalesce("jurisdiction", f.lit("")).alias("block")).distinct()
    grouped = _grouped(headers.join(f.broadcast(blocks), "block", "semi"), "block")
    members = map_records(grouped, Group, memberships, Membership).localCheckpoint()
    works = members.join(fresh.select("id"), "id", "semi").select("work")
    return readings.join(members.join(works, "work", "semi"), "id")


def _grouped(rows: DataFrame, key: str, partitions: int | None = None) -> DataFrame:
    columns = [name for name in rows.columns if name != key]
    rows = rows.repartition(partitions, key) if partitions else rows
    return rows.groupBy(key).agg(f.collect_list(f.struct(*columns)).alias("readings")).drop(key)


def _store_documents(lake: Lake, readings: DataFrame, now: datetime) -> None:
    # Left to itself Spark would merge these partitions by size, and the work is in the Python.
    works = _grouped(readings, "work", 4 * lake.spark.sparkContext.defaultParallelism)
    derived = map_records(works, Group, derive, Derived).persist(StorageLevel.DISK_ONLY)
    set_aside = derived.select(f.inline("quarantined"))
    if not set_aside.isEmpty():
        lake.merge(tables.QUARANTINE, set_aside)
    lake.merge(tables.PASSAGES, derived.select(f.inline("passages")))
    lake.merge(tables.CITATIONS, derived.select(f.inline("citations")))
    lake.merge(tables.TREATMENTS, derived.select(f.inline("treatments")))

    documents, current = (
        derived.select(f.inline("documents")),
        lake.read(tables.DOCUMENTS).where(tables.CURRENT),
    )
    built_from = current.select("id", f.explode("readings").alias("reading"))
    rebuilt = built_from.join(readings.select(f.col("id").alias("reading")), "reading", "semi")
    stale = current.join(rebuilt.select("id"), "id", "semi").join(
        documents.select("id"), "id", "anti"
    )
    stale = stale.withColumn("replaced_at", f.lit(now)).select(*Document.model_fields)
    # One commit, after the passages: a reader sees a document whole or not at all.
    lake.merge(
        tables.DOCUMENTS,
        documents.unionByName(stale),
        ["replaced_at", "readings", "current_through"],
    )
    derived.unpersist()
