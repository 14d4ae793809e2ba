"""A declared Delta table, read and appended to through delta-rs, with no JVM."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from deltalake.exceptions import TableNotFoundError

from lake.schema import arrow_schema, from_arrow, to_arrow
from lake.scope import Scope
from law.records import Record


def literal(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def one_of(column: str, values: Iterable[str]) -> str:
    listed = ", ".join(map(literal, sorted(set(values))))
    return f"{column} IN ({listed})" if listed else "false"


@dataclass(frozen=True)
class Table[R: Record]:
    name: str
    record: type[R]
    about: str
    key: tuple[str, ...] = ("id",)
    writer: Literal["spark", "delta-rs"] = "delta-rs"
    references: dict[str, str] = field(default_factory=dict, hash=False)
    """A column, and the table whose `id` it holds."""
    append_only: bool = False

    def path(self, scope: Scope) -> Path:
        return scope.root / "tables" / self.name

    def uri(self, scope: Scope) -> str:
        remote = scope.storage.uri.rstrip("/")
        return f"{remote}/{self.name}" if remote else str(self.path(scope))

    def open(self, scope: Scope) -> DeltaTable | None:
        # delta-rs makes the folder of a local table that it fails to open.
        if not (scope.storage.uri or any((self.path(scope) / "_delta_log").glob("*.json"))):
            return None
        try:
            return DeltaTable(self.uri(scope), storage_options=scope.storage.for_delta_rs())
        except TableNotFoundError:
            return None

    def create(self, scope: Scope) -> DeltaTable:
        with scope.lock("create"):
            return self.open(scope) or DeltaTable.create(
                self.uri(scope),
                arrow_schema(self.record),
                name=self.name,
                description=self.about,
                configuration={"delta.appendOnly": "true"} if self.append_only else None,
                storage_options=scope.storage.for_delta_rs(),
            )

    def version(self, scope: Scope) -> int:
        """-1 before the table exists."""
        table = self.open(scope)
        return table.version() if table else -1

    def stream(
        self, scope: Scope, columns: Sequence[str] | None = None, where: str | None = None
    ) -> pa.RecordBatchReader:
        schema = arrow_schema(self.record)
        columns = list(columns or schema.names)
        if table := self.open(scope):
            return pa.RecordBatchReader.from_stream(table.scan(columns, where))
        return pa.RecordBatchReader.from_batches(pa.schema(map(schema.field, columns)), [])

    def read(self, scope: Scope, where: str | None = None) -> list[R]:
        return from_arrow(self.stream(scope, where=where).read_all(), self.record)

    def column(self, scope: Scope, name: str, where: str | None = None) -> list[Any]:
        values: list[Any] = self.stream(scope, [name], where).read_all()[name].to_pylist()
        return values

    def tidy(self, scope: Scope, keep_hours: int) -> None:
        """OPTIMIZE and VACUUM. The caller keeps Spark away from the table meanwhile."""
        if table := self.open(scope):
            table.optimize.compact()
            table.create_checkpoint()
            table.vacuum(keep_hours, dry_run=False, enforce_retention_duration=False, full=True)

    def append(self, scope: Scope, rows: Sequence[R]) -> None:
        if self.writer != "delta-rs":
            raise TypeError(f"{self.name} is written by Spark alone")
        if rows:
            write_deltalake(self.create(scope), to_arrow(rows, self.record), mode="append")
