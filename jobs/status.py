"""The `status` job. It gives counts and ids alone, since monitors and Airflow read it."""

import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta

from indexes import generations
from jobs import gate, setup
from jobs.answer import queue
from jobs.evaluation import approval
from jobs.training import registry
from jobs.workspace import Workspace
from lake import tables
from lake.scope import Scope
from lake.table import one_of
from law.errors import BadInput
from law.records import Record

_INDEX_MAY_LAG, _QUESTION_MAY_WAIT = timedelta(hours=3), timedelta(hours=36)
_A_NIGHT = timedelta(hours=24)
_LEAST_FREE_BYTES = 1024**3


class ScopeStatus(Record):
    matter: str | None
    documents: int
    quarantined: int
    has_dropped_files: bool
    generation: int | None
    indexed_at: datetime | None
    unindexed: int
    """Documents by which the index differs from the tables."""
    queued: int
    last_night: dict[str, int]
    """Memos of the last 24 hours, by status."""


class Status(Record):
    home: str
    scopes: list[ScopeStatus]
    models: dict[str, str]
    adapters: list[str]
    fetches: bool
    trains: bool
    missing: list[str]
    """What `setup` has yet to stage."""
    problems: list[str]
    """Empty where all is well."""


def status(workspace: Workspace) -> Status:
    settings, problems = workspace.settings, list[str]()
    if missing := setup.missing(settings):
        problems.append(f"not staged: {', '.join(missing)}; run `nightclerk setup`")
    else:
        try:
            approval.require(workspace)
        except BadInput as error:
            problems.append(str(error))
    scopes = []
    for scope in workspace.scopes() if workspace.home.exists() else []:
        try:
            scopes.append(_of_scope(workspace, scope, problems))
        except Exception as error:  # the other scopes' schedules depend on this report
            name = scope.matter or "library"
            problems.append(f"{name}: its tables or its index do not open ({type(error).__name__})")
    if not any(scope.documents for scope in scopes):
        problems.append("nothing is ingested; run `nightclerk ingest`")
    if scopes and shutil.disk_usage(workspace.home).free < _LEAST_FREE_BYTES:
        problems.append("the workspace's disk has less than 1 GiB free")
    return Status(
        home=str(workspace.home),
        scopes=scopes,
        models=settings.models.model_dump(),
        adapters=[] if missing else [row.name for row in registry.promoted(workspace).values()],
        fetches=bool(settings.fetch.courts or settings.fetch.volumes),
        trains=any((workspace.home / settings.train.replay).glob("*")),
        missing=missing,
        problems=problems,
    )


def _of_scope(workspace: Workspace, scope: Scope, problems: list[str]) -> ScopeStatus:
    now, live = datetime.now(UTC), generations.live(scope)
    current = set(tables.DOCUMENTS.column(scope, "id", tables.CURRENT))
    usable = live and generations.is_usable(
        scope, live, workspace.settings.models.embedder, workspace.milvus(scope)
    )
    indexed = (
        set(generations.contents(scope, live.generation).documents) if live and usable else set()
    )
    waiting = queue.waiting(scope)
    recent = f"answered_at > '{(now - _A_NIGHT).isoformat()}'"
    last_night = Counter(tables.MEMOS.column(scope, "status", recent))
    # By the oldest document left out: hourly ingests would keep the table's own age young.
    unindexed = one_of("id", sorted(current - indexed)[:1000])
    learned = min(tables.DOCUMENTS.column(scope, "learned_at", unindexed), default=now)
    behind_since = max(learned, live.published_at) if live else learned
    found = {
        "the index is over 3 hours behind the tables": now - behind_since > _INDEX_MAY_LAG,
        "the quality gate has failed": not all(result.success for result in gate.latest(scope)),
        "a question has waited over 36 hours": any(
            now - q.asked_at > _QUESTION_MAY_WAIT for q in waiting
        ),
        f"{last_night['failed']} questions failed last night": last_night["failed"],
    }
    problems += [f"{scope.matter or 'library'}: {text}" for text, holds in found.items() if holds]
    latest = set(tables.SOURCES.column(scope, "id"))
    return ScopeStatus(
        matter=scope.matter,
        documents=len(current),
        quarantined=sum(key in latest for key in tables.QUARANTINE.column(scope, "source_id")),
        has_dropped_files=any(scope.drop.glob("*")),
        generation=live.generation if live else None,
        indexed_at=live.published_at if live else None,
        unindexed=len(current ^ indexed),
        queued=len(waiting),
        last_night=dict(last_night),
    )
