"""The memos that a user may read."""

from jobs import matters
from jobs.workspace import Workspace
from lake.table import literal
from lake.tables import MEMOS, QUESTIONS
from law.errors import BadInput
from law.memo import Memo


def read(workspace: Workspace, memo_id: str | None, user: str | None) -> list[Memo]:
    """The memo with this id or, without one, all of them, oldest first."""
    scopes = [scope for scope in workspace.scopes() if matters.may_use(scope, user)]
    where = None if memo_id is None else f"id = {literal(memo_id)}"
    memos = [memo for scope in scopes for memo in MEMOS.read(scope, where)]
    if where and not memos:
        for scope in workspace.scopes():
            if scope not in scopes and QUESTIONS.column(scope, "id", where):
                matters.log_denial(scope, user)
        if any(QUESTIONS.column(scope, "id", where) for scope in scopes):
            raise BadInput(f"the question {memo_id!r} is still queued; run `nightclerk answer`")
        raise BadInput(
            f"there is no memo {memo_id!r}; check the id or, for a matter's memo, --user"
        )
    return sorted(memos, key=lambda memo: (memo.answered_at, memo.id))
