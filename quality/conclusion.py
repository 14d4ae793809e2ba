"""Whether yes or no may be stated. Three checks that share no model must not disagree.

Each check gives a vote in log-odds: above 0 for yes. The weights come from a logistic regression
on the development questions; docs/evaluation.md has the figures.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from law import outcomes, propositions
from law.memo import Conclusion
from law.records import Record
from quality.support import Entailment

_SURE = 1.4
_AGREES, _OPPOSES = 0.1, 0.3
# Holdings that are all further than this from the question are about something else.
_LEAST_RELEVANT = -3.0
_CONTRADICTS = 0.9


class Reader(Protocol):
    def chance_of_yes(self, text: str, question: str) -> float: ...


class Holding(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def relevance(self) -> float: ...
    @property
    def firmness(self) -> float: ...
    @property
    def score(self) -> float: ...


@dataclass(frozen=True)
class Grounds:
    """What is known of the leading authority."""

    holdings: Sequence[Holding]
    """Best first."""
    accounts: Sequence[str] = ()
    """What its dissenters and later courts say that it held."""
    outcome: float = 0.0
    """`outcomes.of_majority`."""


class Votes(Record):
    question: str
    statement: str | None
    """What yes would affirm."""
    entailment: float = 0.0
    reader: float = 0.0
    rules: float = 0.0

    @property
    def hangs_on_the_reader(self) -> bool:
        """False where no vote of the reader's could bring a conclusion, so that it is not asked."""
        return any(self.model_copy(update={"reader": vote}).conclusion for vote in (-99, 99))

    @property
    def conclusion(self) -> Conclusion | None:
        votes = (self.entailment, self.reader, self.rules)
        towards = [math.copysign(1, sum(votes)) * vote for vote in votes]
        agreeing = sum(vote > _AGREES for vote in towards)
        if sum(towards) < _SURE or agreeing < 2 or min(towards) < -_OPPOSES:
            return None
        return "yes" if sum(votes) > 0 else "no"


def vote(question: str, grounds: Grounds, entailment: Entailment, reader: Reader) -> list[Votes]:
    """For each question in the text. Empty unless yes or no could answer them all."""
    if not any(holding.relevance > _LEAST_RELEVANT for holding in grounds.holdings[:3]):
        return []
    facts, asked = propositions.parts(question)
    statements = [propositions.statement(part) for part in asked]
    if not all(statements):
        return []
    votes = []
    for part, statement in zip(asked, filter(None, statements), strict=True):
        each = Votes(
            question=part,
            statement=statement,
            entailment=_entailed(statement, grounds, entailment),
            rules=_ruled(statement, grounds),
        )
        if each.hangs_on_the_reader:
            each.reader = _read(f"{facts} {part}".strip(), grounds, reader)
        votes.append(each)
        if votes[-1].conclusion is None:
            break
    return votes


def agreed(votes: Sequence[Votes]) -> Conclusion | None:
    conclusions = {each.conclusion for each in votes}
    return conclusions.pop() if len(conclusions) == 1 else None


def opposing(votes: Votes, holdings: Sequence[str], entailment: Entailment) -> list[bool]:
    """Which of other authorities' holdings point the other way."""
    against = 1 if votes.conclusion == "yes" else 0
    chances = entailment.judge([(holding, votes.statement or "") for holding in holdings])
    return [chance[against] > _CONTRADICTS for chance in chances]


def _entailed(statement: str, grounds: Grounds, entailment: Entailment) -> float:
    texts = [*(holding.text for holding in grounds.holdings), *grounds.accounts]
    judged = entailment.judge([(text, statement) for text in texts])
    odds = [math.log((follows + 0.02) / (contradicted + 0.02)) for follows, contradicted in judged]
    weights = [math.exp(holding.score - grounds.holdings[0].score) for holding in grounds.holdings]
    own = sum(weight * each for weight, each in zip(weights, odds, strict=False)) / sum(weights)
    told = odds[len(weights) :]
    return 0.42 * own + 0.59 * sum(told) / max(1, len(told))


def _read(question: str, grounds: Grounds, reader: Reader) -> float:
    texts = [" ".join(holding.text for holding in grounds.holdings), " ".join(grounds.accounts)]
    chances = [
        min(max(reader.chance_of_yes(text, question), 0.001), 0.999) for text in texts if text
    ]
    return 0.47 * sum(math.log(chance / (1 - chance)) for chance in chances)


def _ruled(statement: str, grounds: Grounds) -> float:
    signs = [outcomes.of_sentence(h.text) * max(h.firmness, 0.2) for h in grounds.holdings]
    nearest = sum(signs) / (0.3 + sum(map(abs, signs)))
    return outcomes.asked(statement) * (1.17 * grounds.outcome + 0.62 * nearest)
