"""The append-only audit log. Each row's hash covers the row before it, and the last hash is kept
outside the table, where a RESTORE or a deleted commit cannot take it along.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lake.files import write_whole
from lake.rows import AuditEntry
from lake.scope import Scope
from lake.tables import AUDIT_LOG
from law.errors import JobFailed
from law.records import Record

_ROWS_IN_A_READ = 2000


class Event(NamedTuple):
    kind: str
    subject: str
    payload: str = "{}"


class Head(Record):
    seq: int = 0
    hash: str = ""


def seal(entry: AuditEntry) -> str:
    """Stands for a row's content, so that a chain can be shown without showing its rows."""
    logged_at = entry.logged_at.astimezone(UTC).isoformat(timespec="microseconds")
    covered = [entry.seq, entry.kind, entry.subject, entry.payload, logged_at]
    return hashlib.sha256(json.dumps(covered).encode()).hexdigest()


def link(previous: str, sealed: str) -> str:
    return hashlib.sha256((previous + sealed).encode()).hexdigest()


def head_file(scope: Scope) -> Path:
    return scope.home / "heads" / (f"matter-{scope.matter}" if scope.matter else "library")


def matters_with_heads(home: Path) -> list[str]:
    return sorted(path.name.removeprefix("matter-") for path in (home / "heads").glob("matter-*"))


def head(scope: Scope) -> Head | None:
    """None if the file is gone or damaged."""
    try:
        return Head.model_validate_json(head_file(scope).read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def append(scope: Scope, events: Sequence[Event]) -> list[AuditEntry]:
    """Logs the events in one commit."""
    with scope.lock("audit"):
        last, entries = _last(scope), []
        for seq, event in enumerate(events, last.seq + 1):
            entry = AuditEntry(
                seq=seq, **event._asdict(), logged_at=datetime.now(UTC), previous=last.hash, hash=""
            )
            entry.hash = link(last.hash, seal(entry))
            last = Head(seq=seq, hash=entry.hash)
            entries.append(entry)
        AUDIT_LOG.append(scope, entries)
        write_whole(head_file(scope), last.model_dump_json())
    return entries


def _last(scope: Scope) -> Head:
    """The chain goes on from the head, not from the table, or the next row would hide a cut."""
    last = head(scope)
    if last is None:
        if AUDIT_LOG.column(scope, "seq"):
            raise JobFailed(f"the audit head {head_file(scope)} is lost; restore it from a backup")
        head_file(scope).parent.mkdir(mode=0o700, exist_ok=True)
        write_whole(head_file(scope), (last := Head()).model_dump_json())
    # A kill between the commit and the head leaves rows beyond it.
    for entry in sorted(AUDIT_LOG.read(scope, f"seq > {last.seq}"), key=lambda entry: entry.seq):
        if entry.previous == last.hash:
            last = Head(seq=entry.seq, hash=entry.hash)
    return last


def entries(scope: Scope, after: int | None = None) -> Iterator[AuditEntry]:
    """In order, a stretch at a time: OPTIMIZE does not keep the order of rows."""
    where = None if after is None else f"seq > {after}"
    numbers = sorted(set(AUDIT_LOG.column(scope, "seq", where)))
    for start in range(0, len(numbers), _ROWS_IN_A_READ):
        stretch = numbers[start : start + _ROWS_IN_A_READ]
        rows = AUDIT_LOG.read(scope, f"seq >= {stretch[0]} AND seq <= {stretch[-1]}")
        yield from sorted(rows, key=lambda entry: entry.seq)


def faults(chain: Iterable[AuditEntry], heads: Sequence[Head]) -> Iterator[str]:
    """What is wrong with a whole chain, in order, which must pass through each of `heads`."""
    last = Head()
    for entry in chain:
        if entry.seq <= last.seq:
            yield f"row {entry.seq} appears twice or out of order"
        elif entry.seq > last.seq + 1:
            yield f"rows {last.seq + 1} to {entry.seq - 1} were removed"
        elif entry.previous != last.hash:
            yield f"row {entry.seq} does not follow row {last.seq}: one was moved or rewritten"
        if entry.hash != link(entry.previous, seal(entry)):
            yield f"row {entry.seq} was edited or moved"
        last = Head(seq=entry.seq, hash=entry.hash)
        if any(kept.seq == last.seq and kept != last for kept in heads):
            yield f"row {entry.seq} is not the row that the head records: the chain was rewritten"
    if (end := max((kept.seq for kept in heads), default=0)) > last.seq:
        yield (
            f"the log ends at row {last.seq} and its head at {end}: it was rolled back or cut short"
        )
