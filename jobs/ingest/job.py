"""The `ingest` job. With nothing new to read it starts no JVM."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from jobs import setup
from jobs.ingest import discover, tags
from jobs.ingest.discover import Source
from jobs.ingest.poison import Watched
from jobs.ingest.read import SourceReader
from jobs.workspace import Workspace
from lake import tables
from lake.rows import SourceFile
from lake.scope import Scope
from law import court_names
from law.records import Record

log = logging.getLogger("nightclerk")


class IngestReport(Record):
    files: int
    unchanged: int
    changed: bool
    """Whether any file was read."""
    documents_added: int
    quarantined: int
    """Files and records of these paths that are in quarantine, from this run or an earlier one."""
    reasons: list[str]
    """The first few."""


def ingest(
    workspace: Workspace, scope: Scope, paths: Sequence[Path], defaults: dict[str, str]
) -> IngestReport:
    _check_options(defaults)
    sources = discover.discover(paths, defaults, scope)
    workspace.create()
    with scope.lock("corpus"):
        ledger = tables.SOURCES.read(scope)
        waiting = discover.pending(sources, ledger)
        before = set(tables.DOCUMENTS.column(scope, "id", tables.CURRENT))
        if waiting:
            log.info("Reading %d of %d files", len(waiting), len(sources))
            _store(workspace, scope, waiting, ledger)
        added = set(tables.DOCUMENTS.column(scope, "id", tables.CURRENT)) - before
    ids = {source.id for source in sources}
    set_aside = [row for row in tables.QUARANTINE.read(scope) if row.source_id in ids]
    set_aside.sort(key=lambda row: (row.path, row.line or 0))
    distinct = {(row.path, row.reason): row for row in reversed(set_aside)}
    return IngestReport(
        files=len(sources),
        unchanged=len(sources) - len(waiting),
        changed=bool(waiting),
        documents_added=len(added),
        quarantined=len(set_aside),
        reasons=[
            f"{r.path}{f' line {r.line}' if r.line else ''}: {r.reason}"
            for r in [*reversed(distinct.values())][:10]
        ],
    )


def _store(
    workspace: Workspace, scope: Scope, waiting: Sequence[Source], ledger: Sequence[SourceFile]
) -> None:
    from jobs.ingest import pipeline
    from lake import spark

    same_bytes = {(source.location, source.content_digest) for source in waiting}
    corrected = [row.id for row in ledger if (row.location, row.content_digest) in same_bytes]
    now = datetime.now(UTC)
    read = Watched(
        SourceReader(now, bool(scope.matter), workspace.fictional), scope.folder("reading")
    )
    read.set_aside_crashers(waiting)
    setup.use_java()
    jars = setup.jars(workspace.settings)
    while True:
        try:
            with spark.session(scope, jars, workspace.spark(scope), "ingest") as lake:
                return pipeline.run(lake, waiting, corrected, read, now)
        except Exception:
            # Each further round has one bad file fewer.
            if not read.set_aside_crashers(waiting):
                raise


def _check_options(defaults: dict[str, str]) -> None:
    """A mistyped option stops the command; it should not quarantine every file."""
    tags.typed(
        {k: v for k, v in defaults.items() if k == "effective"}, tags.kind_of(defaults, False), None
    )
    if "jurisdiction" in defaults:
        court_names.resolve(defaults["jurisdiction"])
