"""Each item goes once to each channel. A kill between sending and recording can repeat a mail."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from jobs import matters
from jobs.delivery import mail
from jobs.memos import render
from jobs.workspace import Workspace
from lake.files import write_whole
from lake.rows import Delivery
from lake.scope import Scope
from lake.table import one_of
from lake.tables import DELIVERIES, MEMOS, NOTICES
from law.errors import JobFailed
from law.records import digest

_WAITING = {"memo": "memos", "refusal": "refused questions for you", "notice": "recall notices"}


@dataclass(frozen=True)
class _Item:
    kind: Literal["memo", "refusal", "notice"]
    subject: str
    user: str | None
    save: Callable[[Path], object]


def deliver(workspace: Workspace, scope: Scope) -> Counter[str]:
    settings = workspace.settings.mail
    with scope.lock("deliver"):
        items = list(_undelivered(scope))
        for item in items:
            item.save(_tray(scope, item))
        rows = [
            Delivery(
                kind=item.kind,
                subject=item.subject,
                channel="outbox",
                address=mail.address_of(
                    settings.librarian if item.kind == "refusal" else item.user, settings
                ),
                delivered_at=datetime.now(UTC),
            )
            for item in items
        ]
        DELIVERIES.append(scope, rows)
        mails = _announce(workspace, scope) if settings.host else 0
    return Counter(f"{item.kind}s" for item in items) + Counter(mails=mails)


def _undelivered(scope: Scope) -> Iterator[_Item]:
    def done(kind: str) -> set[str]:
        return set(DELIVERIES.column(scope, "subject", f"kind = '{kind}'"))

    allowed = cache(partial(matters.may_use, scope))
    for kind, where in (("memo", None), ("refusal", "status <> 'answered'")):
        waiting = set(MEMOS.column(scope, "id", where)) - done(kind)
        for memo in MEMOS.read(scope, one_of("id", waiting)) if waiting else []:
            save = partial(render.save, memo, "docx")
            if kind == "refusal":
                yield _Item("refusal", memo.id, None, save)
            elif allowed(memo.user):
                yield _Item("memo", memo.id, memo.user, save)
    waiting = set(NOTICES.column(scope, "id")) - done("notice")
    for notice in NOTICES.read(scope, one_of("id", waiting)) if waiting else []:
        if allowed(notice.user):
            yield _Item("notice", notice.id, notice.user, partial(render.save_notice, notice))


def _tray(scope: Scope, item: _Item) -> Path:
    if item.kind == "refusal":
        return scope.outbox / "librarian"
    name = quote(item.user or "unnamed", safe="@ ")
    safe = len(name) < 100 and not name.startswith(".")
    return scope.outbox / "authors" / (name if safe else digest(name))


def _announce(workspace: Workspace, scope: Scope) -> int:
    rows = DELIVERIES.read(scope, "address IS NOT NULL")
    mailed = {(row.kind, row.subject) for row in rows if row.channel == "mail"}
    by_address: dict[str, list[Delivery]] = {}
    for row in rows:
        if (row.kind, row.subject) not in mailed:
            by_address.setdefault(row.address or "", []).append(row)
    failures = []
    for address, waiting in by_address.items():
        try:
            mail.send(workspace.settings.mail, address, *_message(scope, waiting))
        except OSError as error:  # one bad address must not silence the others
            failures.append(f"{address} ({type(error).__name__})")
            continue
        sent = {"channel": "mail", "delivered_at": datetime.now(UTC)}
        DELIVERIES.append(scope, [row.model_copy(update=sent) for row in waiting])
    if failures:
        raise JobFailed(f"the outbox is written, but mail failed to {', '.join(failures)}")
    return len(by_address)


def _message(scope: Scope, waiting: Sequence[Delivery]) -> tuple[str, str]:
    counts = Counter(row.kind for row in waiting)
    lines = [f"New {_WAITING[kind]}: {count}" for kind, count in counts.items()]
    where = "the outbox of one of your matters" if scope.matter else str(scope.outbox)
    subject = "the law under a memo has changed" if counts["notice"] else "last night's work"
    return f"Nightclerk: {subject}", "\n".join([*lines, "", f"They are in {where}."])


def notify(workspace: Workspace, text: str) -> Path:
    """Tells the operator."""
    workspace.create()
    (folder := workspace.library.outbox / "operator").mkdir(parents=True, exist_ok=True)
    path = write_whole(folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.txt", f"{text}\n")
    if address := mail.address_of(workspace.settings.mail.operator, workspace.settings.mail):
        mail.send(workspace.settings.mail, address, "Nightclerk: a task failed", text)
    return path
