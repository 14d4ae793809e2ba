"""Models that read two texts together: the reranker and the entailment check."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from models import runtime, store

Pair = tuple[str, str]
_LONGEST_INPUT = 512


class _CrossEncoder:
    def __init__(self, name: str) -> None:
        self._path = store.locate(name)

    @cached_property
    def _tokenizer(self) -> Any:
        return AutoTokenizer.from_pretrained(self._path)

    @cached_property
    def _model(self) -> Any:
        model = AutoModelForSequenceClassification.from_pretrained(
            self._path, **runtime.encoder_options()
        )
        return model.to(runtime.device()).eval()

    def load(self) -> None:
        """Now, and not at first use."""
        _ = self._model

    @torch.inference_mode()
    def _logits(self, pairs: Sequence[Pair]) -> torch.Tensor:
        logits = torch.zeros(len(pairs), self._model.config.num_labels)
        first, second = map(list, zip(*pairs, strict=True))
        encoded = self._tokenizer(
            first, second, truncation=True, max_length=_LONGEST_INPUT, split_special_tokens=True
        )
        for batch in runtime.batches_by_length([len(ids) for ids in encoded["input_ids"]]):
            rows = {name: [values[i] for i in batch] for name, values in encoded.items()}
            inputs = self._tokenizer.pad(rows, return_tensors="pt").to(runtime.device())
            logits[batch] = self._model(**inputs).logits.float().cpu()
        return logits


class Reranker(_CrossEncoder):
    def scores(self, query: str, texts: Sequence[str]) -> list[float]:
        return self._logits([(query, text) for text in texts])[:, 0].tolist() if texts else []


class Entailment(_CrossEncoder):
    def judge(self, pairs: Sequence[Pair]) -> list[tuple[float, float]]:
        """For each premise and claim: the chance that it follows, and that it is contradicted."""
        if not pairs:
            return []
        labels = {name.lower(): index for index, name in self._model.config.id2label.items()}
        chances = self._logits(pairs).softmax(-1)[
            :, [labels["entailment"], labels["contradiction"]]
        ]
        return [(follows, contradicted) for follows, contradicted in chances.tolist()]
