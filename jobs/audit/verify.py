"""Checks each scope's chain against its head, and its memos against the chain."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from jobs import sheets
from jobs.answer.file import memo_of
from jobs.workspace import Workspace
from lake import audit
from lake.audit import Head
from lake.rows import AuditEntry, Correction
from lake.schema import from_arrow
from lake.scope import Scope
from lake.tables import AUDIT_LOG, CORRECTIONS, MEMOS
from law.errors import BadInput
from law.memo import Memo
from law.records import Record, digest

CLOSED = "matter_closed"
_CLOSINGS = f"kind = '{CLOSED}'"


class Verified(Record):
    """It gives row numbers and never ids or text, since it lands in Airflow's logs."""

    matter: str | None
    rows: int
    hash: str
    faults: list[str]


def verify(workspace: Workspace, since: Path | None = None) -> Iterator[Verified]:
    """`since` is this command's own earlier output, kept where the operator cannot rewrite it."""
    if not workspace.exists:
        raise BadInput(f"there is no workspace at {workspace.home}; give --home")
    earlier = _earlier(since) if since else []
    library = of_scope(workspace.library, [head for name, head in earlier if name is None])
    yield library
    closings = [] if library.faults else AUDIT_LOG.column(workspace.library, "subject", _CLOSINGS)
    named = [scope.matter for scope in workspace.scopes()]
    named += audit.matters_with_heads(workspace.home) + [matter for matter, _ in earlier]
    for matter in filter(None, dict.fromkeys(named)):
        scope, was_closed = workspace.scope(matter), digest(matter) in closings
        if scope.root.is_dir():
            # An id that is used again starts a new chain.
            yield of_scope(scope, [h for name, h in earlier if name == matter and not was_closed])
        elif audit.head(scope) or not was_closed:
            fault = "the matter's folder is gone, and `matter close` did not finish"
            yield Verified(matter=matter, rows=0, hash="", faults=[fault])


def of_scope(scope: Scope, earlier: Sequence[Head] = ()) -> Verified:
    # The log only grows, so reading the memos and the head first needs no lock.
    head, last, logged = audit.head(scope), Head(), set[str]()
    faults: list[str] = []

    def chain() -> Iterator[AuditEntry]:
        nonlocal last
        for entry in audit.entries(scope):
            last = Head(seq=entry.seq, hash=entry.hash)
            if entry.hash == audit.link(entry.previous, audit.seal(entry)):
                logged.add(_fingerprint(entry))
            yield entry

    try:
        shown = [
            digest(m.model_dump_json()) for b in MEMOS.stream(scope) for m in from_arrow(b, Memo)
        ]
        applied = {digest(row.model_dump_json()) for row in CORRECTIONS.read(scope)}
        faults += audit.faults(chain(), [head or Head(), *earlier])
    except Exception as error:  # tampering can break a table in any way
        faults.append(f"a table does not open ({type(error).__name__}): its files were changed")
    else:
        if altered := len(set(shown) - logged):
            faults.append(f"{altered} of the memos differ from the log, or are not in it")
        if len(set(shown)) < len(shown):
            faults.append("a memo is stored twice")
        if applied - logged:
            faults.append("a librarian's correction differs from the log, or is not in it")
    if head is None and last.seq and audit.head(scope) is None:
        faults.append(f"the head {audit.head_file(scope)} is lost")
    return Verified(matter=scope.matter, rows=last.seq, hash=last.hash, faults=faults[:20])


def _fingerprint(entry: AuditEntry) -> str:
    if entry.kind == "memo":
        return digest(memo_of(entry).model_dump_json())
    if entry.kind == "correction":
        return digest(Correction.model_validate_json(entry.payload).model_dump_json())
    return ""


def _earlier(path: Path) -> list[tuple[str | None, Head]]:
    rows = [row.cells for row in sheets.read(path, "hash", ("matter", "rows", "hash"))]
    if not rows or not all(cells.get("rows", "").isdigit() for cells in rows):
        raise BadInput(f"{path.name} is not the output of `audit verify --json`")
    return [(c.get("matter"), Head(seq=int(c["rows"]), hash=c.get("hash", ""))) for c in rows]
