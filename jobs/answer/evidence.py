"""Chooses the sentences that the generator may quote."""

from jobs.answer.sources import QUOTED_FROM_THE_LEADER, Sources
from law.abridging import abridgements
from law.draft import Evidence, fresh_ids
from law.memo import Question


def select(question: Question, sources: Sources, several: bool) -> list[Evidence]:
    """The leading case's best holding or holdings, under ids made for this request.

    Nothing, where the best cannot be abridged: a lesser sentence must not lead for its form alone.
    An enactment or a document is only ever quoted.
    """
    if not sources.relied or sources.plurality:
        return []
    source = sources.relied[0]
    quoted = source.quoted(QUOTED_FROM_THE_LEADER if several else 1)
    if source.speaker != "court" or not abridgements(quoted[0].text):
        return []
    best = [holding for holding in quoted if abridgements(holding.text)]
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
