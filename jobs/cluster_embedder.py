"""Embeds on Spark's executors. The driver only passes each step's vectors on to the indexes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, cached_property

import numpy as np
import pyarrow as pa

from indexes.milvus import Vectors
from jobs import setup
from jobs.workspace import Workspace
from lake import spark
from models.embedder import Embedder

_on_this_executor = cache(Embedder)


class ClusterEmbedder(Embedder):
    step = 32_768

    def __init__(self, workspace: Workspace, stack: ExitStack) -> None:
        super().__init__(workspace.settings.models.embedder)
        self._workspace, self._stack = workspace, stack

    @cached_property
    def _lake(self) -> spark.Lake:
        library, settings = self._workspace.library, self._workspace.settings
        session = spark.session(library, setup.jars(settings), settings.spark, "embedding")
        return self._stack.enter_context(session)

    def passages(self, texts: Sequence[str]) -> Vectors:
        session, name = self._lake.spark, self.name
        rows = session.createDataFrame(pa.table({"n": range(len(texts)), "text": texts}))
        spread = rows.repartition(2 * session.sparkContext.defaultParallelism)
        made = spread.mapInArrow(lambda batches: _embedded(name, batches), "n long, vector binary")
        vectors = made.toArrow().sort_by("n")["vector"].to_pylist()
        return np.stack([np.frombuffer(vector, np.float32) for vector in vectors])


def _embedded(name: str, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        vectors = _on_this_executor(name).passages(batch["text"].to_pylist())
        yield pa.record_batch({"n": batch["n"], "vector": [v.tobytes() for v in vectors]})
