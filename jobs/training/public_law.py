"""What may be trained on: the library, less all that `eval` asks about. It never opens a matter."""

import random
from collections.abc import Iterator
from itertools import batched

from jobs.evaluation.memo_scores import Row
from lake.catalog import Catalog
from lake.scope import Scope
from lake.tables import CURRENT, DOCUMENTS
from law import jurisdictions
from law.records import Document, Passage

_DOCUMENTS_IN_A_READ = 200


class PublicLaw:
    def __init__(self, library: Scope, jurisdiction: str | None, evaluated: list[Row]) -> None:
        self.catalog = Catalog(library)
        kept_out = {
            citation
            for row in evaluated
            for citation in [*row.get("must_cite", []), *row.get("must_not_rely_on", [])]
        }
        kept_out |= {
            d.citation for same in self.catalog.by_citation(kept_out).values() for d in same
        }
        columns = ["id", "kind", "citation", "jurisdiction", "passage_count"]
        rows = DOCUMENTS.stream(library, columns, CURRENT).read_all().to_pylist()
        rows = [row for row in rows if jurisdiction in jurisdictions.lineage(row["jurisdiction"])]
        self.passages = sum(row["passage_count"] for row in rows)
        self._is_case = {
            r["id"]: r["kind"] == "case" for r in rows if r["citation"] not in kept_out
        }
        self.kept_out = len(rows) - len(self._is_case)

    def admits(self, document_id: str) -> bool:
        return document_id in self._is_case

    def shuffled(self, cases: bool, seed: int) -> Iterator[tuple[Document, list[Passage]]]:
        """Cases or enactments, read a few at a time."""
        ids = sorted(key for key, is_case in self._is_case.items() if is_case == cases)
        random.Random(seed).shuffle(ids)
        for some in batched(ids, _DOCUMENTS_IN_A_READ):
            documents = self.catalog.by_id(some)
            passages = self.catalog.passages(documents)
            yield from ((documents[key], passages[key]) for key in some)
