"""The file on one question: all that went into its memo, kept in the audit log."""

from collections.abc import Sequence

from jobs.answer.judgment import Judgment
from lake import audit
from lake.rows import AuditEntry
from lake.scope import Scope
from lake.table import one_of
from lake.tables import AUDIT_LOG, MEMOS
from law.draft import Draft, Evidence
from law.memo import Memo, Question
from law.records import Part, Record
from quality.verifier import Verdict


class Retrieved(Record):
    """Copied whole, because Delta's time travel expires."""

    citation: str
    document_id: str
    passage_id: str
    part: Part
    score: float
    text: str


class Excerpt(Record):
    """The source's own sentences around a quotation."""

    citation: str
    document_id: str
    part: Part
    text: str


class MemoFile(Record):
    question: Question
    scope: list[str] = []
    """The jurisdictions searched."""
    versions: dict[str, str] = {}
    retrieved: list[Retrieved] = []
    excerpts: list[Excerpt] = []
    evidence: list[Evidence] = []
    prompt: str = ""
    draft: Draft | None = None
    verdicts: list[Verdict] = []
    judgment: Judgment = Judgment()
    memo: Memo


def commit(scope: Scope, files: Sequence[MemoFile]) -> list[Memo]:
    """The audit row is the commit; `memos` follows from it."""
    events = [audit.Event("memo", file.memo.id, file.model_dump_json()) for file in files]
    memos = list(map(memo_of, audit.append(scope, events)))
    MEMOS.append(scope, memos)
    return memos


def catch_up(scope: Scope) -> list[Memo]:
    """Copies to `memos` each memo that is only in the audit log, as after a kill between the two."""
    with scope.lock("answer"):
        logged = set(AUDIT_LOG.column(scope, "subject", "kind = 'memo'"))
        if not (missing := logged - set(MEMOS.column(scope, "id"))):
            return []
        entries = AUDIT_LOG.read(scope, f"kind = 'memo' AND {one_of('subject', missing)}")
        memos = [memo_of(entry) for entry in sorted(entries, key=lambda entry: entry.seq)]
        MEMOS.append(scope, memos)
    return memos


def memo_of(entry: AuditEntry) -> Memo:
    return MemoFile.model_validate_json(entry.payload).memo.model_copy(
        update={"audit_id": entry.hash}
    )
