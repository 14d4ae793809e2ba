"""Puts the leading authority before the checks, then looks for binding authority against it."""

from datetime import date

from jobs.answer.sources import Sources
from jobs.research import holdings
from jobs.research.shelves import Shelves
from law import outcomes, propositions, understanding
from law.memo import Conclusion, Question
from law.records import Record
from quality import conclusion
from quality.conclusion import Grounds, Reader, Votes
from quality.support import Entailment

_HOLDINGS, _ACCOUNTS = 4, 2
_RELEVANT_ACCOUNT = -4.0
_RELEVANT_RIVAL = 0.0


class Judgment(Record):
    holdings: list[str] = []
    accounts: list[str] = []
    """Others' words on what was held. They check a conclusion and are never quoted."""
    votes: list[Votes] = []
    conclusion: Conclusion | None = None


def grounds(shelves: Shelves, question: Question, sources: Sources) -> Grounds:
    """Empty where no yes or no could be stated, so that nothing is put to the vote."""
    if sources.refusal or sources.unsettled:
        return Grounds([])
    if not all(map(propositions.statement, propositions.parts(question.question)[1])):
        return Grounds([])
    leader = sources.leading[0]
    document = leader.candidate.document
    if document.kind != "case":
        return Grounds(leader.best[:_HOLDINGS])
    told = holdings.accounts(shelves, leader.shelf, question, document)[:_ACCOUNTS]
    return Grounds(
        leader.best[:_HOLDINGS],
        [account.text for account in told if account.relevance > _RELEVANT_ACCOUNT],
        outcomes.of_majority(leader.shelf.spoken(document, "majority")),
    )


def vote(question: Question, found: Grounds, entailment: Entailment, reader: Reader) -> Judgment:
    """It reads no index and no table, so it can run beside the next question's research."""
    votes = conclusion.vote(question.question, found, entailment, reader)
    return Judgment(
        holdings=[holding.text for holding in found.holdings],
        accounts=list(found.accounts),
        votes=votes,
        conclusion=conclusion.agreed(votes),
    )


def settle(question: Question, sources: Sources, judged: Judgment, entailment: Entailment) -> None:
    """Moves what points the other way to `sources.adverse`, and withdraws a doubtful conclusion."""
    if judged.conclusion:
        _set_apart_adverse(sources, judged.votes[0], entailment)
        sources.unsettled = _doubt(question, sources, judged.conclusion)
    if sources.unsettled:
        judged.conclusion = None


def _set_apart_adverse(sources: Sources, votes: Votes, entailment: Entailment) -> None:
    others = [
        s for s in [*sources.relied[1:], *sources.rivals] if s.best[0].relevance > _RELEVANT_RIVAL
    ]
    against = conclusion.opposing(votes, [source.best[0].text for source in others], entailment)
    sources.adverse = [source for source, opposes in zip(others, against, strict=True) if opposes]
    sources.relied = [source for source in sources.relied if source not in sources.adverse]


def _doubt(question: Question, sources: Sources, concluded: Conclusion) -> str | None:
    leader, text = sources.relied[0], question.question
    document = leader.candidate.document
    for source in sources.adverse:
        if (source.candidate.document.effective or date.min) > (document.effective or date.min):
            return (
                f"A later authority, {source.candidate.document.title}, appears to point the "
                "other way."
            )
    if sources.relied[1:] and understanding.leaves_the_law_unnamed(text):
        return "The question does not say which law it means, and more than one case fits."
    if question.facts:
        return "How the rule applies to the facts supplied is for a lawyer to judge."
    if document.kind != "case" and concluded == "yes":
        # The models say yes to a list that lacks the very item asked about.
        asked = " ".join(propositions.parts(text)[1])
        if missing := leader.shelf.names_missing(asked, document):
            return f'The text does not mention "{missing[0]}".'
    return None
