"""The `inbox` job: queues each sound row of each dropped spreadsheet, and returns the others."""

import csv
import io
import time
from pathlib import Path

from jobs import ask, matters, sheets
from jobs.workspace import Workspace
from lake.files import write_whole
from law import dates
from law.errors import BadInput
from law.memo import Question
from law.records import Record, digest

# A file that changed more lately than this may still be on its way in.
_SETTLED_SECONDS = 3


class Intake(Record):
    """Counts alone: this lands in Airflow's logs, and even a file's name can be privileged."""

    queued: int
    returned: int


def take(workspace: Workspace) -> list[Intake]:
    if not _waiting(workspace):
        return []
    workspace.create()
    with workspace.library.lock("inbox"):
        sizes = {path: path.stat().st_size for path in _waiting(workspace)}
        if any(time.time() - path.stat().st_ctime < _SETTLED_SECONDS for path in sizes):
            time.sleep(_SETTLED_SECONDS)
        settled = [path for path, size in sizes.items() if path.stat().st_size == size]
        return [_take(workspace, path) for path in settled]


def _waiting(workspace: Workspace) -> list[Path]:
    files = (p for p in workspace.inbox.glob("*") if p.is_file() and not p.is_symlink())
    return sorted(path for path in files if not path.name.startswith((".", "~$")))


def _take(workspace: Workspace, path: Path) -> Intake:
    try:
        rows = ask.rows_of(path, {})
        order = dates.order_of(row.cells.get("as_of", "") for row in rows)
    except (BadInput, PermissionError) as error:
        returned = path.rename(_unused(workspace.inbox / "returned", path.name))
        write_whole(returned.with_name(f"{returned.name}.reason.txt"), f"{error}\n", private=False)
        return Intake(queued=0, returned=1)
    # The same ids after a kill, and new ones for the same sheet dropped another day.
    drop = digest(path.read_bytes(), path.stat().st_ctime_ns)[:8]
    questions: dict[int, Question] = {}
    reasons: dict[int, BadInput] = {}
    for number, cells in rows:
        try:
            question = ask.from_cells({"id": f"q-{drop}-{number}"} | cells, order=order)
            matters.entered(workspace, question.matter, question.user)
            questions[number] = question
        except BadInput as error:
            reasons[number] = error
    reasons |= _queued(workspace, questions)
    if reasons:
        _return(
            workspace, path, [(row, reasons[row.number]) for row in rows if row.number in reasons]
        )
    if any("matter" in row.cells for row in rows):
        path.unlink()  # its questions are in their matters, and must be nowhere else
    else:
        path.rename(_unused(workspace.inbox / "done", path.name))
    return Intake(queued=len(rows) - len(reasons), returned=len(reasons))


def _queued(workspace: Workspace, questions: dict[int, Question]) -> dict[int, BadInput]:
    """In one commit or, if an id is taken, a row at a time. Gives the rows refused."""
    try:
        ask.queue(workspace, list(questions.values()))
        return {}
    except BadInput as error:
        if len(questions) == 1:
            return dict.fromkeys(questions, error)
        return {
            n: e for row in questions.items() for n, e in _queued(workspace, dict([row])).items()
        }


def _return(workspace: Workspace, path: Path, rejected: list[tuple[sheets.Row, BadInput]]) -> None:
    """As a sheet that can be mended and dropped again."""
    written = io.StringIO()
    sheet = csv.DictWriter(written, ["reason", "row", *ask.COLUMNS])
    sheet.writeheader()
    for (number, cells), reason in rejected:
        texts = {name: sheets.as_text(value) for name, value in cells.items()}
        sheet.writerow(texts | {"row": number, "reason": sheets.as_text(str(reason))})
    returned = _unused(workspace.inbox / "returned", f"{path.stem}.csv")
    write_whole(returned, written.getvalue().encode("utf-8-sig"), private=False)


def _unused(folder: Path, name: str) -> Path:
    folder.mkdir(exist_ok=True)
    path, number = folder / name[-200:], 1
    while path.exists():
        path, number = folder / f"{number + 1}-{name[-200:]}", number + 1
    return path
