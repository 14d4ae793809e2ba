"""Ranks the library's authorities for a question.

Cases and enactments are searched apart: courts write far more, and would crowd every statute out.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from indexes.entries import Entry, Filter
from indexes.milvus import Vectors
from jobs.research.shelves import Hit, Shelf, Shelves
from lake import citator
from lake.table import one_of
from lake.tables import CITATIONS
from law import jurisdictions
from law.citations import names
from law.citator.standing import Standing
from law.force import Reach
from law.memo import Question
from law.records import Document

_DEPTH = 100
RERANKED = {"cases": 28, "enactments": 20}
_KEPT, _READ_FIRST = 8, 5
# How much each sign counts. The signs are defined in `_signs`, each roughly from 0 to 1.
WEIGHTS = {
    "cases": {
        "best": 1.0, "good": 0.3, "found": 0.4, "whole": 3.5, "opening": 1.5, "party": 1.0,
        "recent": 1.5, "cited": 0.2,
    },
    "enactments": {"best": 2.0, "found": 0.7, "whole": 1.0, "opening": 0.5, "long": -0.4},
}  # fmt: skip


@dataclass(eq=False)
class Candidate:
    document: Document
    standing: Standing
    hits: list[Hit] = field(default_factory=list)
    """Best first."""
    score: float = 0.0
    """Comparable among cases, and among enactments."""
    signs: dict[str, float] = field(default_factory=dict)
    replaces: list[Document] = field(default_factory=list)
    """The candidates that it overruled."""
    inherited: float = -math.inf
    """Their relevance."""
    named: bool = False
    """True where the question is about it."""

    @property
    def relevance(self) -> float:
        """Comparable across questions."""
        return self.hits[0].score if self.hits else -math.inf


def rank(
    shelves: Shelves,
    shelf: Shelf,
    question: Question,
    vector: Vectors,
    scope: Sequence[Reach],
    pool: str,
    most: int,
    hopeless_below: float = -math.inf,
) -> list[Candidate]:
    """One pool's best authorities, best first. If its first few are hopeless, the rest go unread."""
    text = question.question
    reach = [r for r in scope if jurisdictions.get(r.jurisdiction).is_court == (pool == "cases")]
    within, lexical = Filter(question.as_of, reach), shelf.generation.lexical
    fused = shelf.fused(text, vector, within, max(_DEPTH, most))
    if not fused:
        return []
    whole, opening = (lexical.documents(text, within, 50, field) for field in ("whole", "opening"))
    # The tables have the last word: the index may be an hour behind them.
    documents = shelf.catalog.as_now(
        {*(p.document_id for p, _ in fused), *list(whole)[:5]}, question.as_of
    )
    chosen = [passage for passage, _ in fused if passage.document_id in documents][:most]
    unread = [
        key
        for key in list(whole)[:4]
        if key in documents and all(p.document_id != key for p in chosen)
    ]
    chosen += [
        p
        for key in unread
        for p in lexical.search(text, Filter(question.as_of, documents=[key]), 1)
    ]
    entries = [Entry(documents[passage.document_id], passage) for passage in chosen]
    first = _READ_FIRST if hopeless_below > -math.inf else len(entries)
    hits = shelves.rerank(text, entries[:first])
    if any(hit.score > hopeless_below for hit in hits):
        hits += shelves.rerank(text, entries[first:])

    by_document, found = defaultdict(list), defaultdict[str, float](float)
    for hit in sorted(hits, key=lambda hit: -hit.score):
        by_document[hit.passage.document_id].append(hit)
    for passage, score in fused:
        found[passage.document_id] += score
    best = max((hit.score for hit in hits), default=0.0)
    candidates = []
    for key, own in by_document.items():
        signs = _signs(question, documents[key], own, best) | {
            "found": math.log1p(30 * found[key]),
            "whole": _share(whole, key),
            "opening": _share(opening, key),
        }
        candidates.append(Candidate(documents[key], Standing(question.as_of), own, signs=signs))
    candidates = _scored(candidates, pool)[: max(_KEPT, most // 3)]
    standings = citator.standings(
        shelf.catalog.scope, [c.document for c in candidates], question.as_of
    )
    for candidate in candidates:
        candidate.standing = standings[candidate.document.id]
    if pool == "cases":
        _add_citation_sign(shelf, candidates)
    return _scored(candidates, pool)


def _signs(
    question: Question, document: Document, hits: list[Hit], best: float
) -> dict[str, float]:
    capitalised = " ".join(re.findall(r"(?<=\s)[A-Z]\w+", question.question))
    parties = set(names.telling_words(capitalised)) - names.places()
    age = (question.as_of - (document.effective or question.as_of)).days / 365
    return {
        "best": 1 + max(hits[0].score - best, -8) / 8,
        "good": math.log1p(sum(math.exp((hit.score - best) / 2) for hit in hits)),
        "party": float(bool(parties & set(names.telling_words(document.title)))),
        # A long section matches any question somewhere.
        "long": math.log(max(1, document.passage_count)),
        "recent": 1 - min(age, 100) / 100,
    }


def _share(scores: dict[str, float], key: str) -> float:
    return scores.get(key, 0.8 * min(scores.values())) / max(scores.values()) if scores else 0.0


def _scored(candidates: list[Candidate], pool: str) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = sum(
            WEIGHTS[pool].get(name, 0) * value for name, value in candidate.signs.items()
        )
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _add_citation_sign(shelf: Shelf, candidates: list[Candidate]) -> None:
    """How much the other candidates' best passages cite it. What has been overruled earns nothing."""
    passages = [hit.passage.id for candidate in candidates for hit in candidate.hits[:3]]
    rows = CITATIONS.stream(
        shelf.catalog.scope, ["document_id", "cited"], one_of("passage_id", passages)
    )
    cited_by = Counter(
        cited for _, cited in {tuple(row.values()) for row in rows.read_all().to_pylist()}
    )
    for candidate in candidates:
        count = 0 if candidate.standing.overrulings else cited_by[candidate.document.citation]
        candidate.signs["cited"] = math.log1p(count)
