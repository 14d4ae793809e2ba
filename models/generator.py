"""Greedy decoding under a grammar, in process. One base model serves every adapter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

import llguidance.hf
import torch
from llguidance import LLMatcher, grammar_from
from transformers import DynamicCache

from law.draft import Draft
from models import runtime
from models.chat import Chat
from models.engine import MOST_NEW_TOKENS, Request
from models.prompt import Message

_NO_ADAPTER = "__base__"  # peft's name for it
_MOST_ROWS = 128
# A row with more tokens than this to feed waits for the others, which would be padded to match.
_SHORT_STEP = 6
_GUESSED = 8


@dataclass(eq=False)
class _Row:
    matcher: LLMatcher
    adapter: str
    pending: list[int]
    written: list[int] = field(default_factory=list)

    def take(self, tokens: list[int]) -> None:
        self.matcher.consume_tokens(tokens)
        self.written += tokens
        self.pending += tokens

    def guess(self) -> list[int]:
        """A point mostly copies its quotation: what followed the last tokens there may follow again."""
        for length in (3, 2, 1):
            last = self.written[-length:]
            for end in range(length, len(self.written)):
                if self.written[end - length : end] == last:
                    ahead = self.written[end : end + _GUESSED]
                    return ahead[: self.matcher.validate_tokens(ahead)]
        return []


class Generator:
    def __init__(self, chat: Chat, model: Any) -> None:
        self._chat, self._model = chat, model.eval()
        self._adapters: set[str] = set()
        self._most_rows = _MOST_ROWS
        self._vocabulary = llguidance.hf.from_tokenizer(
            chat.tokenizer, n_vocab=max(model.config.vocab_size, len(chat.tokenizer))
        )

    @classmethod
    def load(cls, name: str) -> "Generator":
        return cls(Chat.load(name), runtime.causal_model(name).to(runtime.device()))

    def prompt(self, messages: Sequence[Message]) -> str:
        return self._chat.prompt(messages)

    def drafts(self, requests: Sequence[Request], limit: int = MOST_NEW_TOKENS) -> list[Draft]:
        """In batches of like length, which are halved for good whenever memory runs out."""
        for folder in {request.adapter for request in requests if request.adapter}:
            self._load_adapter(folder)
        waiting = sorted(range(len(requests)), key=lambda i: len(str(requests[i].messages)))
        drafts: dict[int, Draft] = {}
        while batch := waiting[: self._most_rows]:
            rows = [self._start(requests[index]) for index in batch]
            try:
                self._decode(rows, limit)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise OSError("the GPU is out of memory; stop what else is using it") from None
                self._most_rows = len(batch) // 2
            else:
                drafts.update(zip(batch, map(self._draft, rows), strict=True))
                del waiting[: len(batch)]
        return [drafts[index] for index in range(len(requests))]

    def _load_adapter(self, folder: Path) -> None:
        from peft import PeftModel

        # In the base's own precision: peft's default of fp32 would slow every step.
        options: dict[str, Any] = {"adapter_name": _key(folder), "autocast_adapter_dtype": False}
        if not self._adapters:
            self._model = PeftModel.from_pretrained(self._model, folder, **options).eval()
        elif _key(folder) not in self._adapters:
            self._model.load_adapter(folder, **options)
        self._adapters.add(_key(folder))

    def _start(self, request: Request) -> _Row:
        matcher = LLMatcher(self._vocabulary, grammar_from("gbnf", request.grammar), log_level=0)
        adapter = _key(request.adapter) if request.adapter else _NO_ADAPTER
        row = _Row(matcher, adapter, self._chat.tokens(self.prompt(request.messages)))
        row.take(matcher.compute_ff_tokens())
        return row

    @torch.inference_mode()
    def _decode(self, rows: list[_Row], limit: int) -> None:
        cache = DynamicCache()
        seen = self._read_shared_opening(rows, cache)
        while going := [
            i for i, r in enumerate(rows) if not r.matcher.is_stopped() and len(r.written) < limit
        ]:
            if len(going) < len(rows):
                cache.batch_select_indices(torch.tensor(going, device=seen.device))
                rows, seen = [rows[index] for index in going], seen[going]
            stepping = [row for row in rows if len(row.pending) <= _SHORT_STEP] or rows
            guesses = [row.guess() if row in stepping else [] for row in rows]
            fed = [
                r.pending + g if r in stepping else [] for r, g in zip(rows, guesses, strict=True)
            ]
            logits, seen = self._step(rows, fed, cache, seen, 1 + max(map(len, guesses)))
            for index, (row, guess, best) in enumerate(
                zip(rows, guesses, logits.argmax(-1).tolist(), strict=True)
            ):
                if row in stepping:
                    # A guess stands as far as the model would have written it. The rest is hidden.
                    agreed = _shared([guess, best[-len(guess) - 1 :]])
                    wrong = len(guess) - len(agreed)
                    seen[index, seen.shape[1] - wrong :] = 0
                    row.take(agreed)
                    self._advance(row, logits[index, -wrong - 1], best[-wrong - 1])

    def _read_shared_opening(self, rows: list[_Row], cache: DynamicCache) -> torch.Tensor:
        """Once for the batch. It is never kept longer, so nothing passes between matters."""
        nothing = torch.zeros(len(rows), 0, dtype=torch.long, device=self._model.device)
        shared = _shared([row.pending[:-1] for row in rows])
        if len(rows) == 1 or not shared or len({row.adapter for row in rows}) > 1:
            return nothing
        _, seen = self._step(rows[:1], [shared], cache, nothing[:1], 1)
        cache.batch_repeat_interleave(len(rows))
        for row in rows:
            del row.pending[: len(shared)]
        return seen.repeat(len(rows), 1)

    def _step(
        self,
        rows: list[_Row],
        fed: list[list[int]],
        cache: DynamicCache,
        seen: torch.Tensor,
        scored: int,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Feeds each row its own number of tokens; the mask hides the padding from then on."""
        width = max(map(len, fed))
        ids = torch.tensor([[0] * (width - len(t)) + t for t in fed], device=seen.device)
        real = torch.tensor(
            [[0] * (width - len(t)) + [1] * len(t) for t in fed], device=seen.device
        )
        seen = torch.cat([seen, real], dim=1)
        output = self._model(
            input_ids=ids,
            attention_mask=seen,
            position_ids=(seen.cumsum(1) - 1).clamp(min=0)[:, -width:],
            cache=cache,
            logits_to_keep=scored,
            **({"adapter_names": [row.adapter for row in rows]} if self._adapters else {}),
        )
        return output.logits, seen

    def _advance(self, row: _Row, scores: torch.Tensor, best: int) -> None:
        row.pending = []
        if row.matcher.is_stopped():
            return
        # Most steps need no mask: the grammar allows the model's own choice.
        if best == self._vocabulary.eos_token or not row.matcher.validate_tokens([best]):
            bias = bytearray(row.matcher.compute_logit_bias())
            barred = torch.frombuffer(bias, dtype=torch.uint8)[: len(scores)] == 0
            best = int(scores.float().cpu().masked_fill(barred, -torch.inf).argmax())
        row.take([best])
        # What the grammar forces, such as the rest of a quotation, is fed in one step.
        row.take(row.matcher.compute_ff_tokens())

    def _draft(self, row: _Row) -> Draft:
        tokens = [token for token in row.written if token != self._vocabulary.eos_token]
        finished = row.matcher.is_stopped() and not row.matcher.is_error()
        return Draft(text=self._vocabulary.decode_str(tokens), finished=finished)


def _shared(sequences: list[list[int]]) -> list[int]:
    """The tokens that they all begin with."""
    columns = zip(*sequences, strict=False)
    return [tokens[0] for tokens in takewhile(lambda tokens: len(set(tokens)) == 1, columns)]


def _key(folder: Path) -> str:
    return folder.name.replace(".", "_")  # torch allows no dot in a module's name
