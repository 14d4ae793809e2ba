"""Rows of a manifest or a question file, as people save them: CSV, Excel or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from jobs.plain_text import decode
from law.errors import BadInput

LARGEST_SHEET = 1024**3
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_WITHIN_ROWS = 30
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    number: int
    """As a spreadsheet or an editor shows it."""
    cells: dict[str, str]
    """Without the empty ones."""


def column_name(header: object) -> str:
    return re.sub(r"[^a-z0-9]+", "_", str(header).lower()).strip("_")


def read(path: Path, required: str, known: Collection[str]) -> list[Row]:
    """The `known` columns of each row under the header that names the `required` column."""
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    if path.stat().st_size > LARGEST_SHEET:
        raise BadInput(f"{path.name} is over 1 GiB; split it")
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        rows = list(_json_lines(path))
    else:
        grids = _workbook(path) if path.suffix.lower() in WORKBOOKS else _delimited(path)
        rows = _under_header(path, grids, required, known)
    kept = [Row(number, {k: v for k, v in cells.items() if k in known}) for number, cells in rows]
    return [row for row in kept if row.cells]


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})") from None


def json_cells(record: Any) -> dict[str, str]:
    if not isinstance(record, dict):
        raise BadInput("not a JSON object; write one object on each line")
    cells = {column_name(name): _text(value) for name, value in record.items()}
    return {name: value for name, value in cells.items() if value}


def _json_lines(path: Path) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(decode(path.read_bytes()), newline=None), 1):
        try:
            if line.strip():
                yield Row(number, json_cells(parse_json(line)))
        except BadInput as error:
            raise BadInput(f"{path.name} line {number}: {error}") from None


def _workbook(path: Path) -> Iterator[Iterable[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_path(path)
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=path.suffix.lower() != ".ods")
            grid = sheet.to_python(skip_empty_area=False)
            # A cell merged down several rows says the same of each.
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
                for row in grid[top + 1 : bottom + 1]:
                    row[column : column + 1] = grid[top][column : column + 1]
            yield grid
    except CalamineError as error:
        raise BadInput(
            f"{path.name} does not open as a workbook ({error}); save it again"
        ) from None


def _delimited(path: Path) -> Iterator[Iterable[list[Any]]]:
    """The file under each delimiter; the header decides which is right."""
    text = decode(path.read_bytes())
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline=None)
        yield csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _under_header(
    path: Path, grids: Iterable[Iterable[list[Any]]], required: str, known: Collection[str]
) -> list[Row]:
    headed = []
    for grid in grids:
        numbered = enumerate(grid, 1)
        for _, (_, cells) in zip(range(_HEADER_WITHIN_ROWS), numbered, strict=False):
            if required in (header := [column_name(cell) for cell in cells]):
                headed.append((header, numbered))
                break
    if not headed:
        raise BadInput(f"{path.name} has no column named {required!r}; add a header row")
    if path.suffix.lower() not in WORKBOOKS:
        headed = [max(headed, key=lambda found: len(found[0]))]
    return [row for header, numbered in headed for row in _rows(path, header, numbered, known)]


def _rows(
    path: Path, header: list[str], numbered: Iterable[tuple[int, list[Any]]], known: Collection[str]
) -> Iterator[Row]:
    if repeated := [name for name in known if header.count(name) > 1]:
        raise BadInput(f"{path.name} has two columns named {repeated[0]!r}; remove one")
    for number, cells in numbered:
        values = [_text(cell) for cell in cells]
        if any(values[len(header) :]):
            raise BadInput(
                f"{path.name} row {number} has more cells than the header; put quotation marks "
                "around a value that holds the separator"
            )
        if [column_name(value) for value in values] != header:
            yield Row(number, {name: v for name, v in zip(header, values, strict=False) if v})


def _text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value).strip().encode(errors="replace").decode()
