"""What research found for one question, sorted by the part it plays in the memo."""

import re
from dataclasses import dataclass, field

from indexes import lucene
from jobs.research import holdings, operative
from jobs.research.authorities import Candidate
from jobs.research.holdings import Holding
from jobs.research.shelves import Shelf, Shelves
from law.memo import Question, Refusal, Speaker
from law.records import Document

# In the reranker's logits.
ON_POINT, PLAINLY_ON_POINT = -1.5, 3.0
NEAR_IN_RELEVANCE = 2.0
QUOTED_FROM_THE_LEADER = 3
# A lesser holding is quoted only where it scores this near the best.
_NEAR_THE_BEST = 2.0
_ABOUT_ANY_CASE = "what did does hold holding say summarize explain court case still good law"


@dataclass(eq=False)
class Source:
    """An authority or a matter's document, with the words of it that bear on the question."""

    shelf: Shelf
    candidate: Candidate
    holdings: list[Holding]
    """A case's run best first; a text's, in its own order."""
    speaker: Speaker

    @property
    def citation(self) -> str:
        return self.candidate.document.cited_as

    @property
    def best(self) -> list[Holding]:
        return sorted(self.holdings, key=lambda holding: -holding.score)

    def quoted(self, most: int) -> list[Holding]:
        """An enactment is never cut down, since an exception could be lost."""
        if self.candidate.document.kind != "case":
            return self.holdings
        first, *rest = self.holdings[:most]
        return [
            first,
            *(h for h in rest if h.firmness > 0 and h.score > first.score - _NEAR_THE_BEST),
        ]


@dataclass
class Sources:
    plurality: Source | None = None
    """The case most on point, where it has no majority. It leads the memo and supports nothing."""
    relied: list[Source] = field(default_factory=list)
    rivals: list[Source] = field(default_factory=list)
    """Standing, on point, and not relied on."""
    adverse: list[Source] = field(default_factory=list)
    """Standing, and against the leader."""
    asides: list[Source] = field(default_factory=list)
    """Quoted, but no support: a plurality, or the other version of an uncertain text."""
    fallen: list[Candidate] = field(default_factory=list)
    consulted: list[Candidate] = field(default_factory=list)
    """All that was ranked, best first."""
    elsewhere: list[Candidate] = field(default_factory=list)
    scope: list[str] = field(default_factory=list)
    """The jurisdictions searched."""
    notes: list[str] = field(default_factory=list)
    unsettled: str | None = None
    """Why no conclusion may be stated, whatever the checks say."""
    refusal: Refusal | None = None

    @property
    def leading(self) -> list[Source]:
        return [self.plurality, *self.relied] if self.plurality else self.relied

    def refuse(self, reason: str, explanation: str) -> "Sources":
        self.refusal, self.relied, self.rivals, self.asides = (
            Refusal(reason=reason, explanation=explanation),
            [],
            [],
            [],
        )
        return self


def read(shelves: Shelves, shelf: Shelf, question: Question, candidate: Candidate) -> Source:
    if candidate.document.kind != "case":
        return Source(
            shelf,
            candidate,
            operative.of_text(shelves, shelf, question.question, candidate),
            "enactment",
        )
    text = _topic(question.question, candidate.document) if candidate.named else question.question
    if own := holdings.of_case(shelves, shelf, text, candidate):
        return Source(shelf, candidate, own, "court")
    return Source(
        shelf,
        candidate,
        holdings.of_case(shelves, shelf, text, candidate, "plurality"),
        "plurality",
    )


def _topic(question: str, case: Document) -> str:
    """A case's own name matches only its story, so a bare name asks what it held."""
    name = set(re.findall(r"\w+", f"{case.title} {case.citation}"))
    topic = " ".join(word for word in re.findall(r"\w+", question) if word not in name)
    return (
        topic
        if set(lucene.terms(topic)) - set(lucene.terms(_ABOUT_ANY_CASE))
        else "What do we hold?"
    )
