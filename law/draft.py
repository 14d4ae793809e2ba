"""The format of a model's draft, shared by the grammar that produces it and the verifier.

[cite_41] "The court's own sentence."
Point: The model's sentence.
"""

import random
import re
from collections.abc import Sequence

from law.memo import Speaker
from law.records import Record

POINT = "Point: "
DECLINED = "No source answers the question.\n"
LONGEST_EVIDENCE = 600
SHORTEST_POINT, LONGEST_POINT = 22, 422
# No full stop, square bracket, section sign or quotation mark: a point cannot cite or quote.
IN_A_POINT = "[A-Za-z0-9 ,;'$%()-]"
_IDS = [f"cite_{number}" for number in range(10, 100)]


class Evidence(Record):
    """A passage as the model sees it."""

    id: str
    passage_id: str
    citation: str
    speaker: Speaker
    sentences: list[str]
    """The only words that may be quoted from it."""
    pins: list[str | None]

    @classmethod
    def alone(cls, key: str, sentence: str, speaker: Speaker = "court") -> "Evidence":
        """A sentence apart from its passage, as in training."""
        return cls(
            id=key, passage_id="", citation="", speaker=speaker, sentences=[sentence], pins=[None]
        )


class Draft(Record):
    text: str
    finished: bool
    """False where the model ran out of tokens."""


def fresh_ids(count: int, seed: str) -> list[str]:
    """Ids that say nothing of rank, so that a model cannot learn to pick the first."""
    return random.Random(seed).sample(_IDS, count)


def quotation_line(evidence_id: str, sentence: str) -> str:
    return f'[{evidence_id}] "{sentence}"'


def quotation_lines(evidence: Sequence[Evidence]) -> list[str]:
    return [quotation_line(item.id, sentence) for item in evidence for sentence in item.sentences]


def is_point(text: str) -> bool:
    """Whether the grammar admits it."""
    in_bounds = SHORTEST_POINT <= len(text) <= LONGEST_POINT
    return in_bounds and bool(re.fullmatch(rf"[A-Z]{IN_A_POINT}+\.", text))
