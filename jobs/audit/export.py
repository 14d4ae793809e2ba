"""Evidence in one JSON file, which verifies with no workspace and no model."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from jobs.answer.file import MemoFile
from jobs.audit.verify import Verified
from jobs.memos import render
from lake import audit
from lake.audit import Head
from lake.files import write_whole
from lake.rows import AuditEntry
from lake.scope import Scope
from lake.table import literal
from lake.tables import AUDIT_LOG
from law.errors import BadInput, JobFailed
from law.memo import OWN_WORDS, Memo
from law.records import Record
from quality import verifier


class Export(Record):
    format: Literal[1] = 1
    matter: str | None
    entries: list[AuditEntry]
    """Consecutive rows of the log, whole."""
    later_seals: list[str] = []
    """They lead from the last entry to the head, and show nothing of the rows between."""
    head: Head


def of_memo(scope: Scope, memo: Memo) -> Export:
    (seq,) = AUDIT_LOG.column(scope, "seq", f"hash = {literal(memo.audit_id)}") or [None]
    if seq is None:
        raise JobFailed("the memo is not in the audit log; run `nightclerk audit verify`")
    chain = audit.entries(scope, after=seq - 1)
    last = entry = next(chain)
    seals = [audit.seal(last := later) for later in chain]
    head = Head(seq=last.seq, hash=last.hash)
    return _sound(Export(matter=scope.matter, entries=[entry], later_seals=seals, head=head))


def of_scope(scope: Scope) -> Export:
    entries = list(audit.entries(scope))
    head = Head(seq=entries[-1].seq, hash=entries[-1].hash) if entries else Head()
    return Export(matter=scope.matter, entries=entries, head=head)


def save(export: Export, folder: Path) -> Path:
    (entry,) = export.entries
    folder = folder / (export.matter or "")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = render.file_name(entry.subject)
    return write_whole(folder / f"{name}.audit.json", export.model_dump_json(indent=1))


def verify_file(path: Path) -> Verified:
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    try:
        export = Export.model_validate_json(path.read_bytes())
    except ValidationError:
        raise BadInput(f"{path.name} is not a file that `audit export` wrote") from None
    return Verified(
        matter=export.matter, rows=export.head.seq, hash=export.head.hash, faults=[*_faults(export)]
    )


def _sound(export: Export) -> Export:
    if fault := next(_faults(export), None):
        raise JobFailed(f"{fault}; run `nightclerk audit verify`")
    return export


def _faults(export: Export) -> Iterator[str]:
    reached = export.entries[0].previous if export.entries else ""
    for entry in export.entries:
        if (entry.previous, entry.hash) != (reached, audit.link(reached, audit.seal(entry))):
            yield f"row {entry.seq} was edited or moved"
        elif entry.kind == "memo":
            file = MemoFile.model_validate_json(entry.payload)
            yield from (f"row {entry.seq}: {fault}" for fault in memo_faults(file))
        reached = entry.hash
    if reduce(audit.link, export.later_seals, reached) != export.head.hash:
        yield "the chain does not lead to its head"


def memo_faults(file: MemoFile) -> Iterator[str]:
    """Repeats the checks of form. Those of meaning change with time, so their verdicts are on record."""
    for quote in (quote for sentence in file.memo.sentences for quote in sentence.quotes):
        sources = [
            e for e in file.excerpts if e.citation == quote.citation and quote.text in e.text
        ]
        if not sources:
            yield "a quotation is not in the text on record"
        elif quote.speaker in OWN_WORDS and all(
            e.part not in ("majority", "body") for e in sources
        ):
            yield "a quotation is credited to the wrong speaker"
    if file.draft and file.memo.status == "answered" and not file.memo.quotations_only:
        if verifier.check_form(file.draft, file.evidence).faults:
            yield "the draft does not keep to its evidence"
        if not (file.verdicts and all(verdict.passed for verdict in file.verdicts)):
            yield "a sentence was delivered without passing its checks"
