"""From readings to the rows of the corpus tables. Runs on the executors."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime

from lake.rows import Quarantined
from law import passages, reconcile
from law.citations import Cite, graph
from law.citator import extraction
from law.citator.treatment import Treatment
from law.readings import Reading
from law.records import Citation, Document, Passage, Record, digest


class Group(Record):
    readings: list[Reading]


class Membership(Record):
    work: str
    id: str


class Derived(Record):
    documents: list[Document] = []
    passages: list[Passage] = []
    citations: list[Citation] = []
    treatments: list[Treatment] = []
    quarantined: list[Quarantined] = []


def memberships(jurisdiction: Group) -> Iterator[Membership]:
    """Which readings, given without their text, belong to the same authority."""
    for readings in reconcile.works(jurisdiction.readings):
        work = min(reading.id for reading in readings if reading.covers is None)
        yield from (Membership(work=work, id=reading.id) for reading in readings)


def derive(work: Group) -> list[Derived]:
    try:
        return list(_derived(work))
    except Exception as error:  # one bad text must not stop the rest
        rows = [
            Quarantined(
                id=digest(reading.id),
                source_id=reading.source_id,
                path=reading.path,
                reason=f"{reading.title} could not be cut into passages ({type(error).__name__})",
                quarantined_at=datetime.now(UTC),
            )
            for reading in work.readings
            if reading.covers is None
        ]
        return [Derived(quarantined=rows)]


def _derived(work: Group) -> Iterator[Derived]:
    for document, body in reconcile.documents(work.readings):
        cut = passages.cut(body, document.id)
        document.passage_count = len(cut)
        mentions = graph.mentions(body.text)
        yield Derived(
            documents=[document],
            passages=cut,
            citations=_citations(document, cut, mentions),
            treatments=extraction.treatments(document, body.text, cut, mentions),
        )


def _citations(document: Document, cut: list[Passage], mentions: list[Cite]) -> list[Citation]:
    own, starts = {document.citation, *document.parallel_citations}, [p.start for p in cut]
    placed = ((cite, cut[max(0, bisect_right(starts, cite.start) - 1)]) for cite in mentions)
    return [
        Citation(
            id=f"{document.id}-{cite.start}",
            document_id=document.id,
            passage_id=passage.id,
            citing=document.citation,
            cited=cite.citation,
            cited_name=cite.name,
            form=cite.form,
            pin=cite.pin,
            part=passage.part,
            start=cite.start,
        )
        for cite, passage in placed
        if cite.citation not in own
    ]
