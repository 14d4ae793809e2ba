"""Researches a question in the public library: what is on point, and what of that still stands."""

import dataclasses
import math
import re
from dataclasses import dataclass, field

from indexes import lucene
from indexes.entries import Entry, Filter
from indexes.milvus import Vectors
from jobs.research import authorities, named
from jobs.research.authorities import Candidate
from jobs.research.shelves import Shelf, Shelves
from lake import citator
from lake.table import one_of
from lake.tables import CITATIONS
from law import force, jurisdictions, understanding
from law.force import Reach
from law.memo import Question
from law.records import Document

# An enactment's dry text scores lower than a court's prose on the same point.
_ENACTMENT_HANDICAP = 1.5
# A case overruled in part stands only where the overruling case is this much less on point.
_ANOTHER_POINT = 4.0
# Beside a case this much on point, enactments this far behind it change no memo.
_CLEARLY_A_CASE, _OUTCLASSED = 1.5, 6.0
_ABOUT_A_CASE = re.compile(
    r"(?i)^\W*(?:what (?:did|does|is the holding)|summari[sz]e|quote|explain|give|is .{0,90} still)"
)


@dataclass
class Findings:
    lookup: named.Lookup
    candidates: list[Candidate] = field(default_factory=list)
    """Best first, fallen ones included."""
    fallen: set[str] = field(default_factory=set)
    """The ids of those that must not be relied on for this question."""

    @property
    def standing(self) -> list[Candidate]:
        return [
            candidate for candidate in self.candidates if candidate.document.id not in self.fallen
        ]


@dataclass
class Search:
    shelves: Shelves
    shelf: Shelf
    question: Question
    vector: Vectors
    passages_wanted: int = 0

    @property
    def scope(self) -> tuple[Reach, ...]:
        question = self.question
        if question.forum:
            return force.scope(question.forum, question.law, question.as_of)
        return tuple(Reach(code, question.as_of) for code in jurisdictions.vocabulary())

    def run(self, lookup: named.Lookup) -> Findings:
        findings, governing = Findings(lookup), self._governing()
        cases = self._rank(governing, "cases")
        best = max((case.relevance for case in cases), default=0)
        outclassed = best - _OUTCLASSED if best > _CLEARLY_A_CASE else -math.inf
        enactments = self._rank(governing, "enactments", hopeless_below=outclassed)
        for document in reversed(findings.lookup.documents):
            pool = cases if document.kind == "case" else enactments
            candidate = self._among(pool, document)
            about_it = (
                document.kind != "case"
                or _ABOUT_A_CASE.match(self.question.question)
                or len(self.question.question.split()) <= len(document.title.split()) + 4
            )
            candidate.named = bool(about_it)
            candidate.score = max(c.score for c in pool) + 1 if about_it else candidate.score
        findings.fallen = self._replace_fallen(cases) | {
            c.document.id for c in enactments if c.standing.dead
        }
        findings.candidates = self._merged(cases, enactments)
        return findings

    def elsewhere(self) -> list[Candidate]:
        """What other jurisdictions say."""
        inside = {reach.jurisdiction for reach in self._governing()}
        outside = [Reach(code, self.question.as_of) for code in self._held - inside - {"none"}]
        found = [c for pool in ("cases", "enactments") for c in self._rank(outside, pool, 6)[:2]]
        return sorted(found, key=lambda candidate: -candidate.relevance)

    def holds_law_of(self, state: str) -> bool:
        return any(code == state or code.startswith(f"{state}.") for code in self._held)

    def candidate(self, document: Document) -> Candidate:
        return self._among([], document)

    @property
    def _held(self) -> set[str]:
        return {code for realm in self.shelf.generation.contents.realms for code in realm.split()}

    def _governing(self) -> list[Reach]:
        """Where a state's law governs, federal authority on a like subject is no answer."""
        law = self.question.law
        if law is None or not law.startswith("us."):
            return list(self.scope)
        own = (law, jurisdictions.circuit_of(self.question.forum or law, self.question.as_of))
        return [
            r
            for r in self.scope
            if jurisdictions.get(r.jurisdiction).sovereign == law or r.jurisdiction in own
        ]

    def _rank(
        self,
        scope: list[Reach],
        pool: str,
        most: int | None = None,
        hopeless_below: float = -math.inf,
    ) -> list[Candidate]:
        return authorities.rank(
            self.shelves,
            self.shelf,
            self.question,
            self.vector,
            scope,
            pool,
            most or max(self.passages_wanted, authorities.RERANKED[pool]),
            hopeless_below,
        )

    def _among(self, pool: list[Candidate], document: Document) -> Candidate:
        """The pool's candidate for a document, added if the search did not find it."""
        if found := next((c for c in pool if c.document.id == document.id), None):
            return found
        within = Filter(self.question.as_of, documents=[document.id])
        passages = [
            p for p, _ in self.shelf.fused(self.question.question, self.vector, within, 5)[:5]
        ]
        entries = [Entry(document, p) for p in passages or self.shelf.passages(document)[:12]]
        hits = sorted(
            self.shelves.rerank(self.question.question, entries), key=lambda hit: -hit.score
        )
        standing = citator.standings(self.shelf.catalog.scope, [document], self.question.as_of)[
            document.id
        ]
        pool.append(Candidate(document, standing, hits))
        return pool[-1]

    def _replace_fallen(self, cases: list[Candidate]) -> set[str]:
        """Puts each overruling case in its victim's place, however poorly its words match."""
        fallen = {c.document.id for c in cases if c.standing.overrulings}
        cases.sort(key=lambda candidate: -candidate.score)
        waiting = [
            c
            for c in cases[:4]
            if c.document.id in fallen and (c is cases[0] or c.score > cases[0].score - 1)
        ]
        while waiting:
            victim = waiting.pop(0)
            citing = [treatment.citing for treatment in victim.standing.overrulings]
            held = [
                d for found in self.shelf.catalog.by_citation(citing).values() for d in found[:1]
            ]
            for overruling in [self._among(cases, document) for document in held]:
                if (
                    not victim.standing.dead
                    and overruling.relevance < victim.relevance - _ANOTHER_POINT
                    and len(citing) == 1
                ):
                    fallen.discard(victim.document.id)
                elif victim.document not in overruling.replaces:
                    overruling.replaces.append(victim.document)
                    overruling.score = max(overruling.score, victim.score + 0.01)
                    overruling.named, overruling.inherited = (
                        overruling.named or victim.named,
                        max(victim.relevance, victim.inherited),
                    )
                    if overruling.standing.overrulings:
                        fallen.add(overruling.document.id)
                        waiting.append(overruling)
        cases.sort(key=lambda candidate: -candidate.score)
        replaced = {document.id for candidate in cases for document in candidate.replaces}
        return fallen | self._at_risk(cases, replaced)

    def _at_risk(self, cases: list[Candidate], replaced: set[str]) -> set[str]:
        """Cases from before an overruling whose passages on this point lean on the overruled case."""
        falls = {
            c.document.citation: min(c.standing.overrulings, key=lambda t: t.decided)
            for c in cases
            if c.document.id in replaced
        }
        passages = [hit.passage.id for candidate in cases for hit in candidate.hits[:3]]
        where = (
            f"{one_of('passage_id', passages)} AND {one_of('cited', filter(None, falls))} AND "
            "part = 'majority'"
        )
        leaning = (
            {
                row.document_id: falls[row.cited]
                for row in CITATIONS.read(self.shelf.catalog.scope, where)
            }
            if falls
            else {}
        )
        for case in cases:
            fall = leaning.get(case.document.id)
            if fall and case.document.effective and case.document.effective < fall.decided:
                case.standing = dataclasses.replace(case.standing, rests_on=fall)
        return {
            c.document.id
            for c in cases
            if c.standing.rests_on and c.standing.rests_on.cited in falls and not c.replaces
        }

    def _merged(self, cases: list[Candidate], enactments: list[Candidate]) -> list[Candidate]:
        """Each pool keeps its order; between them, the one more on point goes first."""
        pools = [
            sorted(pool, key=lambda candidate: -candidate.score) for pool in (cases, enactments)
        ]
        handicap = (
            -_ENACTMENT_HANDICAP
            if understanding.is_constitutional(self.question.question)
            else _ENACTMENT_HANDICAP
        )
        if handicap > 0 and self._of_a_named_act(pools[1][:2]):
            handicap *= 3
        merged: list[Candidate] = []
        while any(pools):
            strengths = [
                max(
                    (100 * c.named + max(c.relevance, c.inherited) for c in pool[:2]), default=-1000
                )
                for pool in pools
            ]
            merged.append(pools[strengths[1] + handicap > strengths[0]].pop(0))
        return merged

    def _of_a_named_act(self, enactments: list[Candidate]) -> bool:
        """ "The Federal Arbitration Act" is the title headed "Arbitration"."""
        acts = understanding.named(self.question.question).acts
        named_by = set(lucene.terms(" ".join(acts))) - set(lucene.terms("federal national Act"))
        return any(named_by & set(lucene.terms(c.document.context or "")) for c in enactments)
