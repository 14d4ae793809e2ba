"""What is asked of an engine. There are two: `generator`, in process, and `server`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from law.draft import Draft, Evidence
from models import grammar, prompt
from models.prompt import Message

MOST_NEW_TOKENS = 768


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    grammar: str
    adapter: Path | None = None
    """A LoRA adapter's folder. Its name, which carries its version, is the adapter's."""
    salt: str = ""
    """Requests share a server's prefix cache only under the same salt."""


def drafting(
    question: str, evidence: Sequence[Evidence], adapter: Path | None, salt: str
) -> Request:
    """Only a trained adapter is shown the question, and may choose a source or decline."""
    messages = prompt.reading(question, evidence) if adapter else prompt.restating(evidence)
    return Request(messages, grammar.for_evidence(evidence, bool(adapter)), adapter, salt)


class Engine(Protocol):
    def prompt(self, messages: Sequence[Message]) -> str: ...

    def drafts(self, requests: Sequence[Request]) -> list[Draft]: ...
