"""Matters, and who may use each. Grants are rows of the matter's audit log, and nothing else."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from jobs.workspace import Workspace
from lake import audit
from lake.scope import Scope
from lake.table import literal
from lake.tables import AUDIT_LOG
from law.errors import BadInput, JobFailed


def create(workspace: Workspace, matter: str) -> Scope:
    scope = workspace.scope(matter)
    if scope.remains.exists():
        raise BadInput(f"{matter} is half closed; run `nightclerk matter close {matter}` again")
    workspace.create()
    scope.root.parent.mkdir(mode=0o700, exist_ok=True)
    scope.root.mkdir(mode=0o700, exist_ok=True)
    scope.drop.mkdir(exist_ok=True)
    return scope


def existing(workspace: Workspace, matter: str | None) -> Scope:
    """A scope for an operator's job, which acts for no user."""
    scope = workspace.scope(matter)
    if matter is not None and not scope.root.is_dir():
        raise BadInput(f"there is no matter {matter}; run `nightclerk matter create {matter}`")
    return scope


def set_access(workspace: Workspace, matter: str, user: str, granted: bool) -> None:
    if not user.strip():
        raise BadInput("the user's name is empty")
    scope = existing(workspace, matter)
    if not granted and not _changes(scope, user):
        raise BadInput(f"{user} was never granted {matter}; check the spelling of the name")
    audit.append(scope, [audit.Event("grant" if granted else "revoke", user.strip())])


def may_use(scope: Scope, user: str | None) -> bool:
    return scope.matter is None or (bool(user) and _changes(scope, user or "")[-1:] == ["grant"])


def _changes(scope: Scope, user: str) -> list[str]:
    where = f"kind IN ('grant', 'revoke') AND subject = {literal(user.strip())}"
    return [entry.kind for entry in sorted(AUDIT_LOG.read(scope, where), key=lambda e: e.seq)]


def entered(workspace: Workspace, matter: str | None, user: str | None) -> Scope:
    """A scope for a user. The denial is the same whether or not the matter exists."""
    scope = workspace.scope(matter)
    if matter is not None and not user:
        raise BadInput("a matter needs a user; add --user")
    if not may_use(scope, user):
        workspace.create()
        audit.append(workspace.library, [audit.Event("denial", user or "")])
        log_denial(scope, user)
        raise BadInput(f"{user} has no access to a matter of that name; ask for a grant")
    return scope


def log_denial(scope: Scope, user: str | None) -> None:
    """In the matter's own log, which only its members read."""
    with suppress(BadInput, JobFailed):  # the caller must not learn whether the matter exists
        audit.append(scope, [audit.Event("denial", user or "")])


@contextmanager
def discreetly(
    scope: Scope, told: tuple[type[Exception], ...] = (BadInput, JobFailed)
) -> Iterator[None]:
    """An error can quote a client's text or a file's name, so its detail stays in the matter."""
    try:
        yield
    except told:
        raise
    except Exception as error:
        if scope.matter is None:
            raise
        path = scope.root / "errors.log"
        with suppress(OSError), path.open("a", errors="replace") as log:
            log.write(f"{datetime.now(UTC)}\n{traceback.format_exc()}\n")
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise JobFailed(
            f"a job failed in the matter {scope.matter} ({cause}); see {path}"
        ) from None


def in_each[T](scopes: Sequence[Scope], work: Callable[[Scope], T]) -> list[T]:
    """One scope's failure does not keep the others from their turn."""
    results, failures = [], dict[str, Exception]()
    for scope in scopes:
        try:
            with discreetly(scope):
                results.append(work(scope))
        except (BadInput, JobFailed, OSError) as failure:
            if scope.root.is_dir():  # or it was closed meanwhile
                failures[scope.matter or "the library"] = failure
    if list(failures) == ["the library"]:
        raise failures["the library"]
    if failures:
        raise JobFailed("; ".join(f"{name}: {failure}" for name, failure in failures.items()))
    return results
