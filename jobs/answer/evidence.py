"""Chooses the sentences that the generator may quote."""

from jobs.answer.sources import QUOTED_FROM_THE_LEADER, Sources
from law.draft import LONGEST_EVIDENCE, Evidence, fresh_ids
from law.memo import Question


def select(question: Question, sources: Sources, several: bool) -> list[Evidence]:
    """The leading authority's best sentence or sentences, under ids made for this request."""
    if not sources.relied or sources.plurality:
        return []
    source = sources.relied[0]
    quoted = source.quoted(QUOTED_FROM_THE_LEADER)
    best = [holding for holding in source.best if holding in quoted]
    best = [
        h
        for h in best[: QUOTED_FROM_THE_LEADER if several else 1]
        if len(h.text) <= LONGEST_EVIDENCE
    ]
    return [
        Evidence(
            id=key,
            passage_id=holding.passage.id,
            citation=source.citation,
            speaker=source.speaker,
            sentences=[holding.text],
            pins=[holding.pin],
        )
        for key, holding in zip(
            fresh_ids(len(best), f"{question.id} {question.question}"), best, strict=True
        )
    ]
