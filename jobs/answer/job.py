"""The `answer` job drains the queue. With an empty queue it starts no JVM and loads no model."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from tqdm import tqdm

from jobs import matters
from jobs.answer import compose, queue
from jobs.answer.file import MemoFile, catch_up, commit
from jobs.evaluation import approval
from jobs.memos import nights
from jobs.research import shelves
from jobs.workspace import Workspace
from lake.scope import Scope
from law.errors import BadInput, JobFailed
from law.memo import Memo, Question, Refusal

if TYPE_CHECKING:
    from jobs.answer.clerk import Clerk

log = logging.getLogger("nightclerk")

# So that an urgent question asked in the night does not wait for the whole queue.
_SECONDS_BETWEEN_LOOKS = 120
_TOO_MANY_FOR_CHANCE = 3


def answer(workspace: Workspace, deadline: str | None = None) -> Iterator[Memo]:
    until = queue.deadline(deadline or workspace.settings.answer.deadline, datetime.now())
    if not workspace.exists:
        return
    with workspace.library.lock("night"), shelves.opened(workspace) as opened:
        night = _Night(opened, until)
        yield from night.in_each_scope(catch_up)
        try:
            yield from night.drain()
        finally:
            night.in_each_scope(nights.publish)
    if night.set_aside:
        raise JobFailed("; ".join(map(str, night.set_aside.values())))


class _Night:
    def __init__(self, opened: shelves.Shelves, until: datetime) -> None:
        self._shelves, self._workspace, self._until = opened, opened.workspace, until
        self.set_aside: dict[str | None, JobFailed] = {}
        """Matters whose own files failed. The rest of the firm's night goes on."""

    @cached_property
    def _clerk(self) -> "Clerk":
        from jobs.answer.clerk import Clerk

        return Clerk(self._shelves)

    def drain(self) -> Iterator[Memo]:
        if not (waiting := self._waiting()):
            return
        # Whatever can stop the night does so before the models load.
        if all(question.matter is None for question in waiting):
            self._shelves.require(None)
        approval.require(self._workspace)
        looked = time.monotonic()
        with tqdm(desc="Answering", unit=" questions", total=len(waiting)) as progress:
            while waiting and datetime.now() < self._until:
                scope = self._workspace.scope(waiting[0].matter)
                memos = self._next_memos(scope, waiting)
                yield from memos
                progress.update(len(memos))
                del waiting[: len(memos)]
                if not (waiting and memos) or time.monotonic() > looked + _SECONDS_BETWEEN_LOOKS:
                    waiting, looked = self._waiting(), time.monotonic()
                    progress.total = progress.n + len(waiting)
        if waiting:
            log.info("The deadline has passed; %d questions stay queued", len(waiting))

    def in_each_scope[T](self, work: Callable[[Scope], list[T] | None]) -> list[T]:
        results: list[T] = []
        for scope in self._workspace.scopes():
            with self._inside(scope):
                results += work(scope) or []
        return results

    @contextmanager
    def _inside(self, scope: Scope) -> Iterator[None]:
        try:
            with matters.discreetly(scope):
                yield
        except (BadInput, JobFailed) as error:
            if scope.matter is None:
                raise
            if scope.root.is_dir():  # or it was closed in the night
                self.set_aside[scope.matter] = JobFailed(error)

    def _waiting(self) -> list[Question]:
        waiting = self.in_each_scope(queue.waiting)
        return queue.in_order(q for q in waiting if q.matter not in self.set_aside)

    def _next_memos(self, scope: Scope, waiting: Sequence[Question]) -> list[Memo]:
        with self._inside(scope), scope.lock("answer"):
            attempts = queue.Attempts(scope)
            batch = queue.next_batch(waiting, attempts, self._workspace.settings.answer.batch)
            with attempts.counting(batch):
                if attempts.of(batch[0]) >= queue.MOST_ATTEMPTS:
                    cause = f"it stopped the job {queue.MOST_ATTEMPTS} times"
                    return commit(scope, [_failed(batch[0], cause)])
                return commit(scope, self._files(scope, batch))
        return []

    def _files(self, scope: Scope, batch: Sequence[Question]) -> list[MemoFile]:
        allowed = {user for user in {q.user for q in batch} if matters.may_use(scope, user)}
        explanation = (
            "The asker's access to the matter was revoked before the question was answered."
        )
        denial = Refusal(reason="no_access", explanation=explanation)
        files = [
            MemoFile(question=q, memo=compose.refused(q, denial))
            for q in batch
            if q.user not in allowed
        ]
        if permitted := [question for question in batch if question.user in allowed]:
            self._shelves.require(scope.matter)
            files += self._answered(permitted)
        if len(files) > _TOO_MANY_FOR_CHANCE and all(f.memo.status == "failed" for f in files):
            detail = "" if scope.matter else f" {files[0].memo.brief_answer}"
            raise queue.AllFailed(f"a whole batch failed, so the rest stay queued.{detail}")
        return files

    def _answered(self, batch: Sequence[Question]) -> list[MemoFile]:
        """A question that raises an error fails alone."""
        clerk = self._clerk
        try:
            return clerk.answer(batch)
        except (BadInput, JobFailed, OSError):
            raise  # the machine's fault, not the question's: the queue stays as it is
        except Exception as error:
            if len(batch) > 1:
                return [file for question in batch for file in self._answered([question])]
            return [_failed(batch[0], f"{type(error).__name__}: {error}")]


def _failed(question: Question, cause: str) -> MemoFile:
    explanation = f"Nightclerk failed on this question ({cause})."
    failure = Refusal(reason="error", explanation=explanation)
    memo = compose.memo(question, "failed", refusal=failure, brief_answer=explanation)
    return MemoFile(question=question, memo=memo)
