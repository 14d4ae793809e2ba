"""A chat model's tokenizer and template."""

import re
from collections.abc import Sequence
from typing import Any

from transformers import AutoTokenizer

from law.errors import BadInput
from models import store
from models.prompt import Message


class Chat:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        control = sorted(tokenizer.get_added_vocab(), key=len, reverse=True)
        self._control = re.compile("|".join(map(re.escape, filter(str.strip, control))) or "(?!)")

    @classmethod
    def load(cls, name: str) -> "Chat":
        tokenizer = AutoTokenizer.from_pretrained(store.locate(name), trust_remote_code=False)
        if not tokenizer.chat_template:
            raise BadInput(f"the generator {name} has no chat template; choose a chat model")
        return cls(tokenizer)

    def prompt(self, messages: Sequence[Message]) -> str:
        """The text that the model reads. Chat control tokens inside a message are blanked."""
        safe = [{**m, "content": self._control.sub(" ", m["content"])} for m in messages]
        return str(
            self.tokenizer.apply_chat_template(safe, tokenize=False, add_generation_prompt=True)
        )

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))
