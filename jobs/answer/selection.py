"""Decides what a memo may rely on."""

from indexes.milvus import Vectors
from jobs.answer import caveats, papers, refusals
from jobs.answer.sources import NEAR_IN_RELEVANCE, ON_POINT, PLAINLY_ON_POINT, Sources, read
from jobs.research import library, named
from jobs.research.authorities import Candidate
from jobs.research.shelves import Shelves
from law import force
from law.memo import MOST_RELIED_ON, Question

# Another authority of the same kind is relied on where its score is this near the leader's.
_NEAR_IN_SCORE = 1.1
_READ = 4
_LISTED = 8


def select(shelves: Shelves, question: Question, expansion: str = "") -> Sources:
    found = Sources()
    if question.forum and (shelf := shelves.of(None)):
        vector: Vectors = shelf.embedder.queries([f"{question.question} {expansion}".strip()])[0]
        search = library.Search(shelves, shelf, question, vector)
        found = _in_library(search)
        found.scope = [reach.jurisdiction for reach in search.scope]
    elif question.forum:
        found.refuse("not_in_corpus", "The library holds no public law yet.")
    if question.matter:
        papers.add(shelves, question, found)
    return found


def _in_library(search: library.Search) -> Sources:
    lookup = named.look_up(search.shelf, search.question)
    if lookup.refusal:
        return Sources(refusal=lookup.refusal)
    findings = search.run(lookup)
    if refusal := refusals.reason(search, findings):
        fallen = [c for c in findings.candidates[:_READ] if c.document.id in findings.fallen]
        found = Sources(
            fallen=[c for c in fallen if c.named or c.relevance > ON_POINT],
            elsewhere=_elsewhere(search, ON_POINT),
        )
        return found.refuse(*refusal)
    found = Sources(consulted=findings.candidates[:_LISTED], fallen=_fallen_on_point(findings))
    _read_the_best(search, findings, found)
    if not found.leading:
        return found.refuse(
            "nothing_quotable",
            "The authorities on point have no words of a majority or an enactment that answer "
            "the question.",
        )
    caveats.add_later_text(search, found)
    found.notes = caveats.notes(search, findings)
    if found.leading[0].candidate.relevance < PLAINLY_ON_POINT:
        found.elsewhere = _elsewhere(search, PLAINLY_ON_POINT)
    return found


def _elsewhere(search: library.Search, bar: float) -> list[Candidate]:
    return [c for c in search.elsewhere() if c.relevance > bar][:MOST_RELIED_ON]


def _fallen_on_point(findings: library.Findings) -> list[Candidate]:
    """The others that have fallen stay in the table of authorities, flagged."""
    best = findings.standing[:_READ]
    overruling = {candidate.document.citation for candidate in best}
    bar = max(ON_POINT, best[0].relevance - NEAR_IN_RELEVANCE)
    fallen = [c for c in findings.candidates if c.document.id in findings.fallen]
    return [
        c
        for c in fallen
        if c.named
        or c.relevance > bar
        or any(t.citing in overruling for t in c.standing.overrulings)
    ]


def _read_the_best(search: library.Search, findings: library.Findings, found: Sources) -> None:
    question = search.question
    context = (question.forum, question.law, question.as_of)
    citable = [
        c
        for c in findings.standing
        if force.weigh(force.Source.of_document(c.document), *context).force != "not_citable"
    ]
    for candidate in citable[:_READ]:
        leader = found.leading[0].candidate if found.leading else None
        near = leader is None or _near(candidate, leader)
        if (
            leader
            and not near
            and (leader.named or candidate.relevance < leader.relevance - 2 * NEAR_IN_RELEVANCE)
        ):
            continue
        source = read(search.shelves, search.shelf, question, candidate)
        if source.speaker == "plurality" and source.holdings and leader:
            found.asides += [source] * near
        elif source.speaker == "plurality" and source.holdings:
            found.plurality, found.unsettled = source, "No opinion in it has a majority."
        elif source.holdings:
            (found.relied if near and len(found.relied) < MOST_RELIED_ON else found.rivals).append(
                source
            )
        elif candidate.named:
            break


def _near(candidate: Candidate, leader: Candidate) -> bool:
    if (candidate.document.kind == "case") == (leader.document.kind == "case"):
        return candidate.score > leader.score - _NEAR_IN_SCORE and not leader.named
    return candidate.relevance > max(
        leader.relevance - NEAR_IN_RELEVANCE, min(leader.relevance, ON_POINT)
    )
