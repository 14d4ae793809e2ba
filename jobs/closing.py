"""The `matter close` job: exports a matter, then removes it. A rerun finishes an interrupted one."""

import os
import shutil
import zipfile
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from jobs import matters
from jobs.answer.file import catch_up
from jobs.audit import export, verify
from jobs.memos import render
from jobs.workspace import Workspace
from lake import audit
from lake.files import whole
from lake.scope import Scope
from lake.tables import MEMOS
from law.errors import BadInput, JobFailed
from law.records import digest

# In the order in which other jobs take them.
_LOCKS = ("answer", "deliver", "index", "corpus", "ask", "audit")
_NOT_KEPT = ("indexes", "locks", "scratch")


def close(workspace: Workspace, matter: str, out: Path) -> Path | None:
    """The archive, or None if an earlier run had already written it."""
    scope, archive = workspace.scope(matter), None
    if out.resolve().is_relative_to(workspace.home.resolve()):
        raise BadInput("the archive must go outside the workspace; give --out another folder")
    if not scope.remains.exists():
        matters.existing(workspace, matter)
        catch_up(scope)
        with ExitStack() as held:
            for name in _LOCKS:
                held.enter_context(scope.lock(name))
            archive = _archived(scope, out)
            head = (audit.head(scope) or audit.Head()).model_dump_json()
            audit.append(workspace.library, [audit.Event(verify.CLOSED, digest(matter), head)])
            scope.root.rename(scope.remains)
    audit.head_file(scope).unlink(missing_ok=True)
    shutil.rmtree(scope.remains)
    return archive


def _archived(scope: Scope, out: Path) -> Path:
    if faults := verify.of_scope(scope).faults:
        raise JobFailed(f"the matter's audit log is broken ({faults[0]}), so it was not closed")
    memos = MEMOS.read(scope)
    for form in ("html", "json"):
        render.save_all(memos, form, scope.root / "memos")
    (scope.root / "audit.json").write_text(export.of_scope(scope).model_dump_json())
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = out / f"{scope.matter}-{datetime.now():%Y%m%d-%H%M%S}.zip"
    if path.exists():
        raise JobFailed(f"{path} is already there; run the command again")
    for left_by_a_kill in out.glob(f".{scope.matter}-????????-??????.zip.new"):
        left_by_a_kill.unlink()
    with whole(path) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for kept in sorted(scope.root.rglob("*")):
                if kept.relative_to(scope.root).parts[0] not in _NOT_KEPT:
                    archive.write(kept, kept.relative_to(scope.root))
        file.flush()
        with zipfile.ZipFile(file.name) as archive:
            if archive.testzip():
                raise JobFailed(f"{path} does not read back, so the matter was not closed")
    folder = os.open(out, os.O_RDONLY)
    os.fsync(folder)  # the archive's name too must be on the disk before the matter goes
    os.close(folder)
    return path
