"""Looks authorities up in the tables, which are never behind as an index can be."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property

from lake.scope import Scope
from lake.table import literal, one_of
from lake.tables import CURRENT, DOCUMENTS, PASSAGES
from law import jurisdictions
from law.citations import names
from law.citator.standing import Coverage
from law.records import Document, Passage


class Catalog:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def by_id(self, ids: Iterable[str]) -> dict[str, Document]:
        return {document.id: document for document in self._where(one_of("id", ids))}

    def as_now(self, indexed: Iterable[str], as_of: date) -> dict[str, Document]:
        """For ids from an index, the current rows with that text, if they are in force on the day."""
        rows = DOCUMENTS.read(self.scope, one_of("id", indexed))
        stale = {row.text_digest: row.id for row in rows if row.replaced_at}
        found = {row.id: row for row in rows if not row.replaced_at}
        for row in self._where(one_of("text_digest", stale)) if stale else []:
            found[stale[row.text_digest]] = row
        return {key: row for key, row in found.items() if row.in_force(as_of)}

    def by_citation(self, citations: Iterable[str]) -> dict[str, list[Document]]:
        """For each citation, its versions, or the cases that begin on its page. Oldest first."""
        found: dict[str, list[Document]] = {citation: [] for citation in citations}
        listed = ", ".join(map(literal, found))
        where = (
            f"({one_of('citation', found)} OR array_has_any(parallel_citations, "
            f"make_array({listed})))"
        )
        for document in self._where(where) if found else []:
            for citation in found.keys() & {document.citation, *document.parallel_citations}:
                found[citation].append(document)
        return found

    def by_docket(self, docket: str) -> list[Document]:
        return self._where(f"docket = {literal(docket)}")

    def in_volume(self, volume: str) -> list[Document]:
        """`volume` is such as `372 U.S.`."""
        return self._where(f"starts_with(citation, {literal(f'{volume} ')})")

    def by_name(self, name: str) -> list[Document]:
        words = names.telling_words(name) or ["united"]
        like = " OR ".join(f"title ILIKE {literal(f'%{word[:4]}%')}" for word in words)
        return [
            case
            for case in self._where(f"kind = 'case' AND ({like})")
            if names.same_case(name, case.title)
        ]

    def passages(self, ids: Iterable[str]) -> dict[str, list[Passage]]:
        found: dict[str, list[Passage]] = {key: [] for key in ids}
        for passage in sorted(
            PASSAGES.read(self.scope, one_of("document_id", found)), key=lambda p: p.ordinal
        ):
            found[passage.document_id].append(passage)
        return found

    def coverage(self, court: str | None, as_of: date) -> Coverage:
        courts = []
        while court:
            courts.append(court)
            court = jurisdictions.get(court).parent
        days = [
            day
            for code in courts or self._decided
            for day in self._decided.get(code, [])
            if day <= as_of
        ]
        own = self._decided.get(courts[0], []) if courts else []
        return Coverage(
            courts[0] if courts else None,
            len(days),
            max(days, default=None),
            max(own, default=None),
        )

    @cached_property
    def _decided(self) -> dict[str, list[date]]:
        cases = DOCUMENTS.stream(
            self.scope, ["jurisdiction", "effective"], f"kind = 'case' AND {CURRENT}"
        )
        decided: dict[str, list[date]] = {}
        for row in cases.read_all().to_pylist():
            decided.setdefault(row["jurisdiction"], []).append(row["effective"])
        return decided

    def _where(self, where: str) -> list[Document]:
        found = DOCUMENTS.read(self.scope, f"{where} AND {CURRENT}")
        return sorted(found, key=lambda document: (document.effective or date.min, document.id))
