"""Dense vectors in Milvus: Lite in a folder, or a server.

Each row carries the generations that added and retired it, so one collection on a server shows
every reader its own generation.
"""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexes.entries import Entry, Filter, realm

Vectors = NDArray[np.float32]
_NEVER = 2**62
_ROWS_IN_A_CALL = 2000


@contextmanager
def _as_outage() -> Iterator[None]:
    """No user's text reaches Milvus, so its errors are never a question's fault."""
    from grpc import RpcError
    from pymilvus import MilvusException

    try:
        yield
    except (MilvusException, RpcError) as error:
        raise ConnectionError(f"Milvus failed: {error}") from None


class Collection:
    def __init__(self, where: Path | str, name: str, generation: int, token: str = "") -> None:
        from pymilvus import MilvusClient

        logging.getLogger("pymilvus").setLevel(logging.CRITICAL)  # it logs what it also raises
        self._where, self._name, self._generation = where, name, generation
        # Pinged while it is idle, Milvus Lite hangs up with "too_many_pings".
        quiet = {"grpc.keepalive_permit_without_calls": False, "grpc.keepalive_time_ms": 600_000}
        with _as_outage():
            self._client = MilvusClient(str(where), token=token, grpc_options=quiet)
            if self._client.has_collection(name):
                self._client.load_collection(name)

    def begin(self, dimensions: int) -> None:
        """Makes the collection, or undoes what an unpublished build left in it."""
        if not self._client.has_collection(self._name):
            self._create(dimensions)
        elif not isinstance(self._where, Path):
            self._client.delete(self._name, filter=f"added >= {self._generation}")
            self._set_retired(f"retired >= {self._generation} and retired < {_NEVER}", _NEVER)

    def add(self, entries: Sequence[Entry], vectors: Vectors) -> None:
        rows = [
            {
                "id": f"{entry.passage.id}@{self._generation}",
                "vector": vector,
                "document": entry.document.id,
                "realm": realm(entry.document),
                "first_day": entry.first_day,
                "end_day": entry.end_day,
                "added": self._generation,
                "retired": _NEVER,
            }
            for entry, vector in zip(entries, vectors, strict=True)
        ]
        for chunk in batched(rows, _ROWS_IN_A_CALL):
            self._client.insert(self._name, list(chunk))

    def retire(self, document_ids: Sequence[str]) -> None:
        for chunk in batched(document_ids, _ROWS_IN_A_CALL):
            self._set_retired(
                f"document in {json.dumps(chunk)} and {self._live()}", self._generation
            )

    def finish(self, oldest_kept: int) -> None:
        self._client.delete(self._name, filter=f"retired <= {oldest_kept}")
        self._client.flush(self._name)

    def count(self) -> int:
        counted = self._client.query(self._name, self._live(), output_fields=["count(*)"])
        return int(counted[0]["count(*)"])

    def search(self, vector: Vectors, within: Filter, realms: list[str], limit: int) -> list[str]:
        """Passage ids, nearest first. Only codes and numbers enter the filter, never users' text."""
        admitted = [
            f"(realm in {json.dumps(names)} and first_day <= {last})"
            for last, names in within.realms_by_last_day(realms).items()
        ]
        if not admitted:
            return []
        where = (
            f"({' or '.join(admitted)}) and end_day > {within.as_of.toordinal()} and {self._live()}"
        )
        if within.documents is not None:
            where += f" and document in {json.dumps(list(within.documents))}"
        with _as_outage():
            (hits,) = self._client.search(self._name, [vector], where, limit, output_fields=["id"])
        return [hit["id"].partition("@")[0] for hit in hits]

    def close(self) -> None:
        self._client.close()
        if isinstance(self._where, Path):
            from milvus_lite.server_manager import server_manager_instance

            server_manager_instance.release_server(str(self._where))

    def _live(self) -> str:
        return f"added <= {self._generation} and retired > {self._generation}"

    def _set_retired(self, where: str, generation: int) -> None:
        while rows := self._client.query(self._name, where, ["*"], limit=_ROWS_IN_A_CALL):
            self._client.upsert(self._name, [{**row, "retired": generation} for row in rows])

    def _create(self, dimensions: int) -> None:
        from pymilvus import DataType

        schema: Any = self._client.create_schema()
        schema.add_field("id", DataType.VARCHAR, max_length=64, is_primary=True)
        schema.add_field("vector", DataType.FLOAT_VECTOR, dim=dimensions)
        schema.add_field("document", DataType.VARCHAR, max_length=64)
        schema.add_field("realm", DataType.VARCHAR, max_length=1024)
        for name in ("first_day", "end_day", "added", "retired"):
            schema.add_field(name, DataType.INT64)
        index = self._client.prepare_index_params()
        exact = isinstance(self._where, Path)
        index.add_index("vector", index_type="FLAT" if exact else "AUTOINDEX", metric_type="IP")
        self._client.create_collection(
            self._name, schema=schema, index_params=index, consistency_level="Strong"
        )
