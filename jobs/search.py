"""The `search` job: retrieval alone."""

import heapq
from collections.abc import Iterator, Sequence

from jobs import matters
from jobs.research import library, named, shelves
from jobs.research import matter as matter_search
from jobs.research.shelves import Hit
from jobs.workspace import Workspace
from law import force
from law.citator.standing import Standing
from law.errors import BadInput
from law.force import Force, Source
from law.memo import Question
from law.records import Part, Record

MOST_HITS = 200
_OWN_WORDS = ("majority", "body")


class SearchHit(Record):
    citation: str | None
    title: str
    path: str
    span: list[int]
    text: str
    force: Force
    warning: str | None
    pin: str | None
    part: Part


class SearchResult(Record):
    id: str
    hits: list[SearchHit]


def search(
    workspace: Workspace, questions: Sequence[Question], limit: int
) -> Iterator[SearchResult]:
    if not 1 <= limit <= MOST_HITS:
        raise BadInput(f"-k must be between 1 and {MOST_HITS}")
    for matter, user in {(question.matter, question.user) for question in questions}:
        matters.entered(workspace, matter, user)
    with shelves.opened(workspace) as opened:
        for question in questions:
            opened.require(question.matter)
            found = (
                _in_library(opened, question, limit)
                if question.forum or not question.matter
                else []
            )
            if question.matter and (shelf := opened.of(question.matter)):
                own = [
                    (hit, Standing(question.as_of))
                    for hit in matter_search.search(opened, shelf, question, limit)
                ]
                # Each list keeps its order; between them, the one more on point goes first.
                found = list(heapq.merge(own, found, key=lambda pair: -pair[0].score))
            yield SearchResult(
                id=question.id, hits=[_shown(*pair, question) for pair in found[:limit]]
            )


def _in_library(
    opened: shelves.Shelves, question: Question, limit: int
) -> list[tuple[Hit, Standing]]:
    """Each authority's best passage, in the authorities' order; then their other passages."""
    shelf = opened.of(None)
    if shelf is None:
        return []
    vector = shelf.embedder.queries([question.question])[0]
    search = library.Search(opened, shelf, question, vector, limit)
    candidates = [c for c in search.run(named.look_up(shelf, question)).candidates if c.hits]
    firsts = [
        (max(c.hits, key=lambda hit: hit.score + 3 * (hit.passage.part in _OWN_WORDS)), c.standing)
        for c in candidates
    ]
    others = [
        (hit, c.standing)
        for c, (first, _) in zip(candidates, firsts, strict=True)
        for hit in c.hits
        if hit is not first
    ]
    shown = max(3, limit // 2)
    return firsts[:shown] + sorted(firsts[shown:] + others, key=lambda pair: -pair[0].score)


def _shown(hit: Hit, standing: Standing, question: Question) -> SearchHit:
    document, passage = hit.document, hit.passage
    ruling = force.weigh(
        Source.of_document(document, passage.part), question.forum, question.law, question.as_of
    )
    speaker = None if passage.part in _OWN_WORDS else f"[{passage.part.replace('_', ' ').upper()}]"
    return SearchHit(
        citation=document.citation,
        title=document.title,
        path=document.path,
        span=[passage.start, passage.end],
        text=passage.text,
        force=force.in_light_of(standing, ruling).force,
        warning=" ".join(filter(None, [standing.warning, speaker])) or None,
        pin=passage.pin,
        part=passage.part,
    )
