"""Which adapters are live, and which of them a question gets."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path

from jobs.workspace import Workspace
from lake.rows import Adapter
from lake.tables import ADAPTERS
from law import jurisdictions
from law.errors import BadInput, JobFailed
from law.memo import Question
from models import store

WEIGHTS = "adapter_model.safetensors"
Live = dict[str | None, Path]
"""Adapters' folders by jurisdiction; None is the general one."""


def folder(workspace: Workspace, name: str) -> Path:
    return workspace.library.root / "adapters" / name


def weights_digest(adapter: Path) -> str:
    return hashlib.sha256((adapter / WEIGHTS).read_bytes()).hexdigest()


def history(workspace: Workspace) -> list[Adapter]:
    """Each adapter's latest row, oldest adapter first. One fits only the base it was trained on."""
    rows = sorted(ADAPTERS.read(workspace.library), key=lambda row: row.recorded_at)
    base = store.version(workspace.settings.models.generator) if rows else ""
    return list({row.name: row for row in rows if row.base == base}.values())


def promoted(workspace: Workspace) -> dict[str | None, Adapter]:
    return {row.jurisdiction: row for row in history(workspace) if row.status == "promoted"}


def live(workspace: Workspace) -> Live:
    found = {}
    for jurisdiction, row in promoted(workspace).items():
        found[jurisdiction] = path = folder(workspace, row.name)
        if not (path / WEIGHTS).exists() or weights_digest(path) != row.weights_digest:
            raise JobFailed(
                f"{path} is not the adapter that was promoted; restore it, or roll back"
            )
    return found


def chosen(adapters: Live, question: Question) -> Path | None:
    """The nearest ancestor's: of the governing state where one is named, or else of the forum."""
    lineage = jurisdictions.lineage(question.forum)
    if question.law and question.law.startswith("us.") and question.law not in lineage:
        lineage = jurisdictions.lineage(question.law)
    return next((adapters[code] for code in lineage if code in adapters), None)


def roll_back(workspace: Workspace, jurisdiction: str | None) -> tuple[Adapter, Adapter | None]:
    """The adapter withdrawn, and the one that is live in its place."""
    if (row := promoted(workspace).get(jurisdiction)) is None:
        raise BadInput(f"no {jurisdiction or 'general'} adapter is live; see the adapters view")
    changes = {"status": "rolled_back", "recorded_at": datetime.now(UTC)}
    ADAPTERS.append(workspace.library, [row.model_copy(update=changes)])
    return row, promoted(workspace).get(jurisdiction)
