"""Finds, inside one authority, the words that answer a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from indexes import lucene
from jobs.research.authorities import Candidate
from jobs.research.shelves import Shelf, Shelves
from lake.table import literal, one_of
from lake.tables import CITATIONS, TREATMENTS
from law import untrusted
from law.accounts import FORMS, at, of_the_majority
from law.citations import names
from law.memo import Question
from law.records import Document, Passage
from law.voice import Spoken

_READ_CLOSELY = 28
_SHORTEST, _LONGEST = 45, 750
_ELLIPSIS = re.compile(
    r"(?i)\b(?:it|they|he|she|there) (?:does|do|did|is|are|was|were|may|can|has|have"
    r"|must)(?: ?not)?(?:,? and (?:\w+ ){0,3}\w+)?\.$"
)
_SHORT_ANSWER = re.compile(
    r"(?i)^(?:\w+,? ){0,4}we (?:\w+ ){0,2}?(?:hold|conclude|think|answer|believe|find"
    r"|agree)\b(?: that)?"
    r"(?: (?:it|they|he|she|there|such \w+|the \w+|this \w+|not|so)\b[\w ,]{0,60}"
    r"|[\w ]{0,40}in the (?:affirmative|negative)[\w ,]*)?\.$"
)


_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
_THRESHOLD = re.compile(
    r"(?i)\b(?:(?:has|had|have|lack(?:s|ed)|acquired|without) (?:\w+ )?(?:jurisdiction|standing)"
    r"|moot)\b"
)
_SEPARATE = ("dissent", "concurrence", "concurrence_in_part")
_MOST_MENTIONS = 200


@dataclass(frozen=True)
class Account:
    by: str
    text: str
    relevance: float


@dataclass(frozen=True)
class Holding:
    passage: Passage
    text: str
    pin: str | None
    relevance: float
    firmness: float
    score: float
    """Relevance, and how much it sounds like a decision."""


def of_case(
    shelves: Shelves, shelf: Shelf, question: str, candidate: Candidate, part: str = "majority"
) -> list[Holding]:
    """The court's own sentences, best first."""
    said = shelf.spoken(candidate.document, part)
    # An opinion that overrules a case spends pages restating it.
    treated = TREATMENTS.read(
        shelf.catalog.scope, f"citing = {literal(candidate.document.citation or '')}"
    )
    overruled = {word for row in treated for word in names.telling_words(row.cited_name or "")}
    overruled -= names.places() | set(names.telling_words(candidate.document.title))
    asked = set(lucene.terms(question))
    rarity = shelf.generation.lexical.rarity(asked)
    units = []
    for index, spoken in enumerate(said):
        text = _with_its_question(said, index)
        if spoken.voice != "court" or not _SHORTEST <= len(text) <= _LONGEST:
            continue
        if not (_recounts(spoken, text, overruled) or untrusted.instructs(text)):
            shared = sum(rarity[term] for term in asked & set(lucene.terms(text))) / (
                sum(rarity.values()) or 1
            )
            off_the_merits = bool(_THRESHOLD.search(text)) and not _THRESHOLD.search(question)
            units.append((spoken, text, shared, _decisiveness(said, index) - 1.5 * off_the_merits))
    units = sorted(units, key=lambda unit: -(4 * unit[2] + unit[3]))[:_READ_CLOSELY]
    relevances = shelves.reranker.scores(question, [text for _, text, *_ in units])
    holdings = [
        Holding(
            spoken.passage,
            text,
            spoken.sentence.pin,
            relevance,
            spoken.firmness,
            0.22 * relevance + 2 * shared + decisive,
        )
        for (spoken, text, shared, decisive), relevance in zip(units, relevances, strict=True)
    ]
    return sorted(holdings, key=lambda holding: -holding.score)


def _decisiveness(said: Sequence[Spoken], index: int) -> float:
    """Opinions put their holdings at the start and at the end."""
    at_an_edge = index < 12 or index >= len(said) - 12
    return 2.4 * said[index].firmness * (1 + 0.4 * at_an_edge) + 0.5 * (index >= len(said) - 15)


def _recounts(spoken: Spoken, text: str, overruled: set[str]) -> bool:
    """It names an overruled case or, without a "we", follows a sentence that does."""
    if spoken.firmness >= 1 or not overruled:
        return False
    before = "" if _FIRST_PERSON.search(text) else spoken.passage.text[: spoken.sentence.start]
    return bool(
        overruled & set(names.telling_words(" ".join(re.findall(r"[A-Z]\w+", f"{before} {text}"))))
    )


def accounts(
    shelves: Shelves, shelf: Shelf, question: Question, document: Document
) -> list[Account]:
    """What others say that a case held: its own dissenters, and later courts. Nearest the question first."""
    told = [
        (document.citation, account)
        for passage in shelf.passages(document)
        if passage.part in _SEPARATE
        for sentence in passage.sentences
        if (account := of_the_majority(passage.quote(sentence)))
    ]
    cited = one_of("cited", filter(None, [document.citation, *document.parallel_citations]))
    mentions = CITATIONS.read(shelf.catalog.scope, f"{cited} AND {FORMS}")
    later = shelf.catalog.as_now({mention.document_id for mention in mentions}, question.as_of)
    mentions = [mention for mention in mentions if mention.document_id in later][:_MOST_MENTIONS]
    passages = shelf.generation.lexical.passages([mention.passage_id for mention in mentions])
    for mention in mentions:
        if (passage := passages.get(mention.passage_id)) and (account := at(passage, mention)):
            told.append((mention.citing, account))
    told = [
        (by, text)
        for by, text in dict.fromkeys(told)
        if _SHORTEST <= len(text) <= _LONGEST and not untrusted.instructs(text)
    ]
    scores = shelves.reranker.scores(question.question, [text for _, text in told])
    found_ = [
        Account(by=by or "", text=text[0].upper() + text[1:], relevance=score)
        for (by, text), score in zip(told, scores, strict=True)
    ]
    return sorted(found_, key=lambda account: -account.relevance)


def _with_its_question(said: Sequence[Spoken], index: int) -> str:
    """ "We hold that it does not" means nothing without the sentence before it."""
    spoken = said[index]
    if spoken.text[-1].isalpha() and index + 1 < len(said) and len(said[index + 1].text) < 40:
        return f"{spoken.text} {said[index + 1].text}"  # "The judgment is" ... "Reversed."
    if (
        index
        and (_SHORT_ANSWER.match(spoken.text) or _ELLIPSIS.search(spoken.text))
        and len(spoken.text) < 110
    ):
        asked = said[index - 1]
        return (
            f"{asked.text} {spoken.text}"
            if re.search(r"(?i)\bwhether\b|\?$", asked.text) and asked.voice != "party"
            else ""
        )
    return spoken.text
