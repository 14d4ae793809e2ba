"""A model that answers yes or no from a short text. It is not the generator, and not the entailment model."""

from functools import cached_property
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from models import runtime, store

_LONGEST_INPUT = 640


class Reader:
    def __init__(self, name: str) -> None:
        self._path = store.locate(name)
        self._tokenizer: Any = AutoTokenizer.from_pretrained(self._path)
        self._yes, self._no = (
            [self._tokenizer.encode(w, add_special_tokens=False)[0] for w in words]
            for words in (("yes", "Yes"), ("no", "No"))
        )

    @cached_property
    def _model(self) -> Any:
        model = AutoModelForSeq2SeqLM.from_pretrained(self._path, dtype=runtime.dtype())
        return model.to(runtime.device()).eval()

    def load(self) -> None:
        """Now, and not at first use."""
        _ = self._model

    @torch.inference_mode()
    def chance_of_yes(self, text: str, question: str) -> float:
        asking = (
            f"Based on the text above, answer the question: {question}\n\nOPTIONS:\n- yes\n- no"
        )
        # Too long a text loses its start, never the question.
        ids = self._tokenizer.encode(f"{text}\n\n{asking}", split_special_tokens=True)
        inputs, start = (
            torch.tensor([row], device=runtime.device())
            for row in (ids[-_LONGEST_INPUT:], [self._model.config.decoder_start_token_id])
        )
        logits = self._model(input_ids=inputs, decoder_input_ids=start).logits[0, -1].float()
        return float((logits[self._yes].logsumexp(0) - logits[self._no].logsumexp(0)).sigmoid())
