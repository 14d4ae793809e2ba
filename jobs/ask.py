"""The `ask` job: checks questions now, so that none is rejected next morning, and queues them."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, cast, get_args

from jobs import matters, sheets
from jobs.workspace import Workspace
from lake.scope import Scope
from lake.table import one_of
from lake.tables import QUESTIONS
from law import court_names, dates, force, understanding
from law.errors import BadInput
from law.memo import Priority, Question

COLUMNS = ("id", "question", "forum", "as_of", "law", "facts", "matter", "user", "priority")
_NEARLY_MATTER = {"client_matter", *(f"matter_{end}" for end in ("id", "no", "number", "name"))}
LONGEST = {"id": 100, "question": 4_000, "facts": 20_000}


def rows_of(path: Path, options: dict[str, str]) -> list[sheets.Row]:
    if not (rows := sheets.read(path, "question", (*COLUMNS, *_NEARLY_MATTER))):
        raise BadInput(f"{path.name} holds no questions")
    # Ignoring such a column would put a client's question where the whole firm can read it.
    for number, cells in rows:
        if (unclear := cells.keys() & _NEARLY_MATTER) and "matter" not in options | cells:
            raise BadInput(
                f"{path.name} row {number} has a {min(unclear).replace('_', ' ')} and no matter; "
                'name that column "matter", or remove it if the questions are public'
            )
    return [sheets.Row(n, {k: v for k, v in cells.items() if k in COLUMNS}) for n, cells in rows]


def from_file(path: Path, options: dict[str, str], needs_forum: bool = True) -> list[Question]:
    rows = rows_of(path, options)
    order = dates.order_of(row.cells.get("as_of", "") for row in rows)
    asked = []
    for number, cells in rows:
        try:
            asked.append(from_cells(options | cells, needs_forum, order))
        except BadInput as error:
            raise BadInput(f"{path.name} row {number}: {error}") from None
    return asked


def from_cells(
    cells: dict[str, str], needs_forum: bool = True, order: dates.Order | None = None
) -> Question:
    if not any(character.isalnum() for character in cells.get("question", "")):
        raise BadInput("the question is empty")
    for name, longest in LONGEST.items():
        if len(cells.get(name, "")) > longest:
            raise BadInput(f"the {name} column is over {longest:,} characters; shorten it")
    cells = _understood(cells, order)
    if needs_forum and "forum" not in cells and "matter" not in cells:
        raise BadInput('a question of law needs a forum; add one, such as --forum "9th Cir."')
    return Question(
        id=cells.get("id") or f"q-{date.today():%Y%m%d}-{secrets.token_hex(4)}",
        question=cells["question"].strip(),
        **legal_context(cells, order),
        facts=cells.get("facts"),
        matter=cells.get("matter"),
        user=cells.get("user"),
        priority=_priority(cells.get("priority", "normal")),
        asked_at=datetime.now(UTC),
    )


def _priority(text: str) -> Priority:
    """A number is refused: to some 1 is the most urgent, and to others the least."""
    word = {"medium": "normal"}.get(text.lower(), text.lower())
    if word not in get_args(Priority):
        raise BadInput(f"the priority is {text!r}; use one of {', '.join(get_args(Priority))}")
    return cast(Priority, word)


def _understood(cells: dict[str, str], order: dates.Order | None) -> dict[str, str]:
    """Fills what the columns and options leave out from the question's own words."""
    text = cells["question"]
    if day := understanding.as_of(text):
        cells = {"as_of": day.isoformat()} | cells
    context = legal_context(cells, order)
    forum = context["forum"] or understanding.forum(text, context["as_of"])
    law = understanding.governing_law(text, forum)
    # "Under California law" with no court named puts the question in California's courts.
    forum = forum or (law if law and law != "us" else None)
    return {name: value for name, value in (("forum", forum), ("law", law)) if value} | cells


def legal_context(cells: dict[str, str], order: dates.Order | None = None) -> dict[str, Any]:
    as_of = dates.parse_day(cells["as_of"], order) if "as_of" in cells else date.today()
    return {
        "forum": court_names.resolve(cells["forum"], as_of) if "forum" in cells else None,
        "law": force.governing_law(cells["law"]) if "law" in cells else None,
        "as_of": as_of,
    }


def queue(workspace: Workspace, questions: Sequence[Question]) -> None:
    """Queues all of the questions or none. One already queued under its id is left as it is."""
    for matter, user in {(question.matter, question.user) for question in questions}:
        matters.entered(workspace, matter, user)
    workspace.create()
    scopes = [workspace.scope(m) for m in sorted({q.matter for q in questions}, key=str)]
    with ExitStack() as locks:
        for scope in scopes:
            locks.enter_context(scope.lock("ask"))
        new = {s: _unqueued(s, [q for q in questions if q.matter == s.matter]) for s in scopes}
        for scope, rows in new.items():
            QUESTIONS.append(scope, rows)


def _unqueued(scope: Scope, questions: Sequence[Question]) -> list[Question]:
    same_ids = QUESTIONS.read(scope, one_of("id", (question.id for question in questions)))
    known = {question.id: question for question in same_ids}
    new = []
    for question in questions:
        earlier = known.setdefault(question.id, question)
        if earlier is question:
            new.append(question)
            continue
        # A file sent again on a later day has a later default date, and is still the same file.
        undated = all(q.as_of == q.asked_at.astimezone().date() for q in (earlier, question))
        ignored = {"asked_at", "as_of"} if undated else {"asked_at"}
        if earlier.model_dump(exclude=ignored) != question.model_dump(exclude=ignored):
            raise BadInput(f"the id {question.id!r} belongs to a different question; use a new id")
    return new
