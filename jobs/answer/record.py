"""What the audit log keeps of a memo's research, and of the code that did it."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from jobs.answer.file import Excerpt, Retrieved
from jobs.answer.sources import Source, Sources
from jobs.research.holdings import Holding
from jobs.research.shelves import Shelf
from law import dates, jurisdictions
from law.memo import Memo, Question

_PACKAGES = ("indexes", "jobs", "lake", "law", "models", "quality")


@cache
def code_version() -> str:
    """The release, with a digest of the source and the rules as they are installed."""
    covered = hashlib.sha256()
    for package in _PACKAGES:
        for path in sorted(Path(str(files(package))).rglob("*.*")):
            if path.suffix in (".py", ".toml", ".csv", ".txt"):
                covered.update(path.read_bytes())
    return f"{version('nightclerk')}+{covered.hexdigest()[:12]}"


def generations(shelves: Sequence[Shelf]) -> dict[str, str]:
    return {
        f"{'matter' if shelf.catalog.scope.matter else 'library'}_index": str(
            shelf.published.generation
        )
        for shelf in shelves
    }


def searched(shelves: Sequence[Shelf], question: Question) -> str:
    said = []
    for shelf in shelves:
        row, own = shelf.published, shelf.catalog.scope.matter
        if own or question.forum:
            said.append(
                f"Searched {'this matter' if own else 'the library'}: {row.documents:,} documents, "
                f"indexed on {dates.spell(row.published_at)} at {row.published_at:%H:%M} UTC."
            )
    if question.forum:
        forum, day = jurisdictions.get(question.forum).name, dates.spell(question.as_of)
        said.append(f"The scope was the law of {day} for this forum: {forum}.")
    return " ".join(said)


def excerpts(sources: Sources, memo: Memo) -> list[Excerpt]:
    quoted = {quote.text for sentence in memo.sentences for quote in sentence.quotes}
    return [
        _around(source, holding)
        for source in [*sources.leading, *sources.adverse, *sources.asides]
        for holding in source.holdings
        if holding.text in quoted
    ]


def _around(source: Source, holding: Holding) -> Excerpt:
    document, at = source.candidate.document, holding.passage
    run = [
        passage
        for passage in source.shelf.passages(document)
        if document.kind != "case" or (passage.part, passage.footnote) == (at.part, at.footnote)
    ]
    text, start = "", sum(passage.ordinal < at.ordinal for passage in run)
    for passage in run[max(0, start - 1) :]:
        text = " ".join([text, *map(passage.quote, passage.sentences)]).lstrip()
        if holding.text in text:
            break
    return Excerpt(citation=source.citation, document_id=document.id, part=at.part, text=text)


def retrieved(sources: Sources) -> list[Retrieved]:
    quoted = [*sources.leading, *sources.adverse, *sources.asides]
    listed = [
        *(source.candidate for source in quoted),
        *sources.fallen,
        *sources.consulted,
        *sources.elsewhere,
    ]
    read = [(c.document, hit.passage, hit.score) for c in listed for hit in c.hits[:2]]
    read += [
        (s.candidate.document, h.passage, h.relevance)
        for s in quoted
        for h in (s.best[:4] if s.candidate.document.kind == "case" else s.holdings)
    ]
    unique = {passage.id: (document, passage, score) for document, passage, score in read}
    return [
        Retrieved(
            citation=document.cited_as,
            document_id=document.id,
            passage_id=passage.id,
            part=passage.part,
            score=score,
            text=passage.text,
        )
        for document, passage, score in unique.values()
    ]
