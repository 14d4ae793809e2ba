"""Label files: JSON Lines, whose values keep their types."""

from pathlib import Path

from jobs import sheets
from jobs.evaluation.memo_scores import Row
from jobs.plain_text import decode
from law.errors import BadInput


def read(path: Path) -> list[Row]:
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    rows = []
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), 1):
        try:
            rows += [sheets.parse_json(line)] if line.strip() else []
            if rows and not isinstance(rows[-1], dict):
                raise BadInput("not a JSON object")
        except BadInput as error:
            raise BadInput(
                f"{path.name} line {number}: {error}; a label file is JSON Lines"
            ) from None
    return rows
