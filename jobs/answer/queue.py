"""The order in which questions are answered, and how often each may be tried."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, time, timedelta
from itertools import takewhile
from typing import get_args

from lake.files import write_whole
from lake.scope import Scope
from lake.table import one_of
from lake.tables import MEMOS, QUESTIONS
from law.errors import BadInput, JobFailed
from law.memo import Priority, Question

MOST_ATTEMPTS = 3
_UNITS = {"h": 3600, "m": 60, "s": 1}


def waiting(scope: Scope) -> list[Question]:
    unanswered = set(QUESTIONS.column(scope, "id")) - set(MEMOS.column(scope, "id"))
    return QUESTIONS.read(scope, one_of("id", unanswered)) if unanswered else []


def in_order(questions: Iterable[Question]) -> list[Question]:
    """By priority and then age."""
    return sorted(questions, key=lambda q: (get_args(Priority).index(q.priority), q.asked_at))


def next_batch(queue: Sequence[Question], attempts: "Attempts", most: int) -> list[Question]:
    """A batch never mixes scopes. A question that was in hand when a run died goes alone."""
    if attempts.of(queue[0]):
        return [queue[0]]
    return list(
        takewhile(lambda q: q.matter == queue[0].matter and not attempts.of(q), queue[:most])
    )


class AllFailed(JobFailed):
    """It is probably the machine's fault. It counts against the batch, in case it is not."""


class Attempts:
    """Counts the runs that died with a question in hand. It is written before the work is begun."""

    def __init__(self, scope: Scope) -> None:
        self._path = scope.root / "attempts.json"
        self._died = Counter(json.loads(self._path.read_text()) if self._path.exists() else {})

    def of(self, question: Question) -> int:
        return self._died[question.id]

    @contextmanager
    def counting(self, batch: Sequence[Question]) -> Iterator[None]:
        write_whole(self._path, json.dumps(self._died + Counter(q.id for q in batch)))
        try:
            yield
            for question in batch:
                del self._died[question.id]
        except AllFailed:
            self._died.update(question.id for question in batch)
            raise
        finally:
            # An error that can be raised is a full disk or a server that is down: no question's fault.
            with suppress(OSError):
                write_whole(self._path, json.dumps(self._died))


def deadline(text: str, now: datetime) -> datetime:
    """A length of time, such as `8h` or `90m`, or the next time that the clock shows, such as `06:30`."""
    if length := re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([hms])", text.strip()):
        return now + timedelta(seconds=float(length[1]) * _UNITS[length[2]])
    if clock := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", text.strip()):
        today = datetime.combine(now, time(int(clock[1]), int(clock[2])))
        return today if today > now else today + timedelta(days=1)
    raise BadInput(f"the deadline {text!r} is not understood; write it like 8h, 90m or 06:30")
