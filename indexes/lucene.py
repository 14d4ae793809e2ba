"""BM25 on the Lucene that Pyserini ships.

Pyserini's own indexer drops extra fields and cannot filter or delete, so this uses the classes
beneath it. The index also stores each passage, which makes a generation self-contained.
"""

import math
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from indexes.entries import Entry, Filter, realm
from law.records import Passage

_K1, _B = 0.9, 0.4  # Pyserini's defaults
_OWN_WORDS = ("majority", "plurality", "body")
_OPENING_CHARACTERS = 2500
_LONGEST_QUERY_WORDS = 600  # Lucene allows 1,024 clauses


@cache
def _java(name: str) -> Any:
    import jnius_config

    if not jnius_config.vm_running:
        # The JVM cuts the main thread's stack to this size. At its default, Python crashes on deep input.
        jnius_config.add_options("-Xss8m")
    from pyserini.pyclass import autoclass

    return autoclass(name if name.startswith(("io.", "java.")) else f"org.apache.lucene.{name}")


@cache
def _analyzer() -> Any:
    return _java("io.anserini.analysis.DefaultEnglishAnalyzer").newDefaultInstance()


def _directory(path: Path) -> Any:
    return _java("store.FSDirectory").open(_java("java.io.File")(str(path)).toPath())


def _similarity() -> Any:
    return _java("search.similarities.BM25Similarity")(_K1, _B)


def _day(ordinal: int) -> str:
    return f"{ordinal:07d}"


class Writer:
    """Holds two kinds of record: a passage, and a whole document, by which documents are ranked."""

    def __init__(self, path: Path) -> None:
        config = _java("index.IndexWriterConfig")(_analyzer())
        config.setSimilarity(_similarity())
        config.setRAMBufferSizeMB(128.0)
        config.setCommitOnClose(False)
        self._writer = _java("index.IndexWriter")(_directory(path), config)
        self._passage, self._whole = _Template("contents"), _Template("whole", "opening")
        self._unfinished: dict[str, list[Entry]] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            stored = entry.passage.model_dump_json()
            self._writer.addDocument(
                self._passage.filled("passage", entry.passage.id, entry, stored, entry.text)
            )
            so_far = self._unfinished.setdefault(entry.document.id, [])
            so_far.append(entry)
            if len(so_far) == entry.document.passage_count:
                self._add_whole(self._unfinished.pop(entry.document.id))

    def _add_whole(self, entries: list[Entry]) -> None:
        entries.sort(key=lambda entry: entry.passage.ordinal)
        document = entries[0].document
        own_words = [
            e.passage.text
            for e in entries
            if e.passage.part in _OWN_WORDS and not e.passage.footnote
        ]
        whole = " ".join(
            [
                document.context or "",
                document.title,
                *(own_words or (entry.passage.text for entry in entries)),
            ]
        )
        title = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", unquote(document.title))
        opening = f"{title} {document.title} {whole[:_OPENING_CHARACTERS]}"
        self._writer.addDocument(
            self._whole.filled("document", document.id, entries[0], document.id, whole, opening)
        )

    def remove(self, document_ids: Iterable[str]) -> None:
        self._writer.deleteDocuments(_any_of("document", document_ids))

    def commit(self) -> None:
        self._writer.commit()

    def close(self) -> None:
        self._writer.close()


class _Template:
    """One Lucene document, refilled for every record: each object made costs a trip into the JVM."""

    def __init__(self, *texts: str) -> None:
        unstored = _java("document.Field$Store").NO
        keywords = ("record", "id", "document", "realm", "from", "to")
        self._fields = [_java("document.StringField")(name, "", unstored) for name in keywords]
        self._fields.append(_java("document.StoredField")("stored", ""))
        self._fields += [_java("document.TextField")(name, "", unstored) for name in texts]
        self._document = _java("document.Document")()
        for field in self._fields:
            self._document.add(field)

    def filled(self, record: str, key: str, entry: Entry, stored: str, *texts: str) -> Any:
        days = _day(entry.first_day), _day(entry.end_day)
        values = (record, key, entry.document.id, realm(entry.document), *days, stored, *texts)
        for field, value in zip(self._fields, values, strict=True):
            field.setStringValue(value)
        return self._document


class Reader:
    def __init__(self, path: Path, realms: list[str]) -> None:
        self._reader = _java("index.DirectoryReader").open(_directory(path))
        self._searcher = _java("search.IndexSearcher")(self._reader.getContext())
        self._searcher.setSimilarity(_similarity())
        self._stored = self._searcher.storedFields()
        self._realms = realms

    def count(self) -> int:
        """Of passages."""
        return int(self._searcher.count(_any_of("record", ["passage"])))

    def search(self, text: str, within: Filter, limit: int) -> list[Passage]:
        return self._passages(self._matching(text, "contents", within), limit)

    def documents(
        self, text: str, within: Filter, limit: int, field: Literal["whole", "opening"]
    ) -> dict[str, float]:
        """Document ids with their scores, best first."""
        return dict(self._hits(self._matching(text, field, within), limit))

    def passages(self, ids: list[str]) -> dict[str, Passage]:
        return {p.id: p for p in self._passages(_any_of("id", ids), max(1, len(ids)))}

    def passages_of(self, document_id: str, count: int) -> list[Passage]:
        query = _boolean(
            FILTER=[_any_of("document", [document_id]), _any_of("record", ["passage"])]
        )
        return sorted(self._passages(query, count), key=lambda passage: passage.ordinal)

    def holding_phrase(self, phrase: str, within: Filter) -> int:
        """How many passages hold these words together."""
        query = _java("util.QueryBuilder")(_analyzer()).createPhraseQuery("contents", phrase, 1)
        return (
            int(self._searcher.count(_boolean(FILTER=[query, self._filter(within)])))
            if query
            else 0
        )

    def rarity(self, terms: Iterable[str]) -> dict[str, float]:
        """Each analysed term's inverse passage frequency."""
        total = self._reader.getDocCount("contents")
        counts = {
            term: self._reader.docFreq(_java("index.Term")("contents", term)) for term in set(terms)
        }
        return {
            term: math.log(1 + (total - count + 0.5) / (count + 0.5))
            for term, count in counts.items()
        }

    def close(self) -> None:
        self._reader.close()

    def _matching(self, text: str, field: str, within: Filter) -> Any:
        # The bag-of-words generator analyses the text; it never parses it as query syntax.
        words = " ".join(text.split()[:_LONGEST_QUERY_WORDS])
        generator = _java("io.anserini.search.query.BagOfWordsQueryGenerator")()
        return _boolean(
            MUST=[generator.buildQuery(field, _analyzer(), words)], FILTER=[self._filter(within)]
        )

    def _filter(self, within: Filter) -> Any:
        between = _java("search.TermRangeQuery").newStringRange
        admitted = [
            _boolean(
                FILTER=[_any_of("realm", realms), between("from", _day(0), _day(last), True, True)]
            )
            for last, realms in within.realms_by_last_day(self._realms).items()
        ]
        unexpired = between("to", _day(within.as_of.toordinal()), "9999999", False, True)
        chosen = [] if within.documents is None else [_any_of("document", within.documents)]
        return _boolean(FILTER=[_boolean(SHOULD=admitted), unexpired, *chosen])

    def _passages(self, query: Any, limit: int) -> list[Passage]:
        return [Passage.model_validate_json(stored) for stored, _ in self._hits(query, limit)]

    def _hits(self, query: Any, limit: int) -> list[tuple[str, float]]:
        hits = self._searcher.search(query, limit).scoreDocs
        return [(self._stored.document(hit.doc).get("stored"), hit.score) for hit in hits]


def terms(text: str) -> list[str]:
    """The stems that the index would hold for a text."""
    return (
        str(_java("io.anserini.analysis.AnalyzerUtils").analyze(_analyzer(), text).toString())[
            1:-1
        ].split(", ")
        if text.strip()
        else []
    )


def _any_of(field: str, values: Iterable[str]) -> Any:
    terms = _java("java.util.ArrayList")()
    for value in values:
        terms.add(_java("index.Term")(field, value).bytes())
    return _java("search.TermInSetQuery")(field, terms)


def _boolean(**clauses: list[Any]) -> Any:
    builder = _java("search.BooleanQuery$Builder")()
    for occur, queries in clauses.items():
        for query in queries:
            builder.add(query, getattr(_java("search.BooleanClause$Occur"), occur))
    return builder.build()
