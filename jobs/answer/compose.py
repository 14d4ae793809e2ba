"""Assembles a memo from verified parts. Code writes every sentence but the verified points."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from jobs.answer import entries
from jobs.answer.sources import QUOTED_FROM_THE_LEADER, Source, Sources
from jobs.research.holdings import Holding
from law import dates
from law.memo import Conclusion, Memo, MemoSentence, Question, Refusal, Status
from quality.verifier import Finding

_QUOTED_FROM_OTHERS = 1


def memo(question: Question, status: Status, **fields: Any) -> Memo:
    asked = question.model_dump(include=set(Memo.model_fields))
    return Memo(**asked, status=status, answered_at=datetime.now(UTC), **fields)


def refused(question: Question, refusal: Refusal, sources: Sources | None = None) -> Memo:
    referral = (
        f" The question is in the queue of {refusal.referred_to}." if refusal.referred_to else ""
    )
    return memo(
        question,
        "refused",
        refusal=refusal,
        brief_answer=f"No answer is given. {refusal.explanation}{referral}",
        authorities=entries.authorities(question, sources, []) if sources else [],
    )


def answered(
    question: Question, sources: Sources, verified: Sequence[Finding], conclusion: Conclusion | None
) -> Memo:
    leader, *others = sources.leading
    sentences = _on_the_leader(leader, verified[0] if verified else None)
    sentences += [
        _introduced(s, s.quoted(_QUOTED_FROM_OTHERS), "discussion")
        for s in [*others, *sources.asides]
    ]
    sentences += [_introduced(s, s.quoted(_QUOTED_FROM_OTHERS), "adverse") for s in sources.adverse]
    return memo(
        question,
        "answered",
        conclusion=conclusion,
        brief_answer=_brief_answer(question, sources, conclusion),
        notes=sources.notes,
        sentences=sentences,
        authorities=entries.authorities(
            question, sources, [q for s in sentences for q in s.quotes]
        ),
        quotations_only=not verified,
    )


def _on_the_leader(leader: Source, finding: Finding | None) -> list[MemoSentence]:
    chosen = leader.quoted(QUOTED_FROM_THE_LEADER)
    if finding is None:
        return [_introduced(leader, chosen, "discussion")]
    rest = [holding for holding in chosen if holding.text != finding.quotation]
    quotes = [entries.quote(leader, holding) for holding in chosen if holding not in rest]
    point = MemoSentence(text=finding.point, quotes=quotes)
    return [point, _introduced(leader, rest, "discussion", again=True)] if rest else [point]


def _introduced(
    source: Source,
    holdings: Sequence[Holding],
    section: Literal["discussion", "adverse"],
    again: bool = False,
) -> MemoSentence:
    document, standing = source.candidate.document, source.candidate.standing
    if document.kind == "case":
        who = "a plurality" if source.speaker == "plurality" else "the court"
        text = f"In {document.title}, {who} {'also ' * again}said:"
    elif (
        document.effective
        and document.kind != "document"
        and (standing.uncertain or standing.as_of == document.effective)
    ):
        text = f"In the text of {dates.spell(document.effective)}, {source.citation} provides:"
    else:
        text = f"{source.citation} provides:"
    return MemoSentence(
        text=text, quotes=[entries.quote(source, holding) for holding in holdings], section=section
    )


def _brief_answer(question: Question, sources: Sources, conclusion: Conclusion | None) -> str:
    leader = sources.leading[0]
    document, standing = leader.candidate.document, leader.candidate.standing
    named = entries.full_citation(document)
    if conclusion:
        answer = f"{conclusion.capitalize()}, under {named}."
    else:
        why = f"{sources.unsettled} " if sources.unsettled else ""
        answer = (
            f"The authorities are set out below, beginning with {named}. {why}No conclusion "
            "could be verified."
        )
    gap = currency = None
    if document.kind == "case":
        coverage = leader.shelf.catalog.coverage(document.jurisdiction, question.as_of)
        gap, currency = coverage.gap(question.as_of), standing.warning or coverage.clean_bill()
    elif (
        document.kind != "document"
        and document.current_through
        and document.current_through < question.as_of
        and not document.sunset
    ):
        currency = (
            f"The library's text is current through {dates.spell(document.current_through)}; "
            "later amendments are not reflected."
        )
    undone = [
        f"{fallen.document.title} is not relied on: {fallen.standing.warning}."
        for fallen in sources.fallen
        if fallen.named or any(t.citing == document.citation for t in fallen.standing.overrulings)
    ]
    return " ".join(filter(None, [gap, answer, currency, *undone, standing.changed_since]))
