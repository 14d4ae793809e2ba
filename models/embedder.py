"""Sentence embeddings. The model loads on first use, so a build from cached vectors needs none."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models import store


class Embedder:
    step = 2048
    """How many passages to hand it at once."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def dimensions(self) -> int:
        return int(self._model.get_embedding_dimension())

    def passages(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._encode(self._model.encode_document, texts)

    def queries(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._encode(self._model.encode_query, texts)

    def _encode(self, encode: Any, texts: Sequence[str]) -> NDArray[np.float32]:
        size = 4 if self._model.device.type == "cpu" else 256
        vectors = np.asarray(
            encode(list(texts), batch_size=size, show_progress_bar=False), np.float32
        )
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @cached_property
    def _model(self) -> Any:
        path = store.locate(self.name)
        from sentence_transformers import SentenceTransformer

        from models import runtime

        return SentenceTransformer(
            str(path),
            device=runtime.device(),
            local_files_only=True,
            model_kwargs=runtime.encoder_options(),
        )
