"""The indexes that a question may search: the library's, and its one matter's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from indexes import generations, lucene, ranking
from indexes.entries import Entry, Filter
from indexes.generations import Generation
from indexes.milvus import Vectors
from jobs import setup
from jobs.workspace import Workspace
from lake.catalog import Catalog
from lake.rows import IndexGeneration
from lake.scope import Scope
from law import voice
from law.citations import names
from law.errors import BadInput
from law.records import Document, Passage
from models.embedder import Embedder

if TYPE_CHECKING:
    from models.cross_encoders import Reranker

_DOCUMENTS_KEPT = 48
_NAME_OR_NUMBER = re.compile(r"(?<=[\w,] )(?:[A-Z][a-z]+|\d+)\b")


@dataclass(frozen=True)
class Hit:
    document: Document
    passage: Passage
    score: float
    """The cross-encoder's logit: above 0 is usually on point."""


@dataclass
class Shelf:
    """One scope's live generation."""

    published: IndexGeneration
    generation: Generation
    catalog: Catalog
    embedder: Embedder

    def __post_init__(self) -> None:
        self._recent = lru_cache(_DOCUMENTS_KEPT)(self._passages)
        self._recently_spoken = lru_cache(_DOCUMENTS_KEPT)(
            lambda key, count, part: voice.of_part(self._recent(key, count), part)
        )

    def fused(
        self, text: str, vector: Vectors, within: Filter, limit: int
    ) -> list[tuple[Passage, float]]:
        """BM25 and dense search, each under the filter, by reciprocal rank fusion."""
        rankings = [
            self.generation.lexical.search(text, within, limit),
            self.generation.nearest(vector, within, limit),
        ]
        passages = {passage.id: passage for ranked in rankings for passage in ranked}
        scores = ranking.fuse([passage.id for passage in ranked] for ranked in rankings)
        return [(passages[key], score) for key, score in scores.items()]

    def passages(self, document: Document) -> list[Passage]:
        return self._recent(document.id, document.passage_count)

    def spoken(self, document: Document, part: str) -> list[voice.Spoken]:
        return self._recently_spoken(document.id, document.passage_count, part)

    def _passages(self, document_id: str, count: int) -> list[Passage]:
        """From the tables if the index is behind them, as it may be for a case that overrules another."""
        indexed = self.generation.lexical.passages_of(document_id, count)
        return indexed or self.catalog.passages([document_id])[document_id]

    def names_missing(self, text: str, document: Document) -> list[str]:
        """The names and numbers in a question that a document nowhere has."""
        own = " ".join(
            [
                document.context or "",
                document.title,
                document.citation or "",
                *(p.text for p in self.passages(document)),
            ]
        )
        held, places = set(lucene.terms(own)), names.places()
        return [
            word
            for word in _NAME_OR_NUMBER.findall(text)
            if word.lower() not in places and not held.issuperset(lucene.terms(word))
        ]


class Shelves:
    def __init__(self, workspace: Workspace, stack: ExitStack) -> None:
        self.workspace, self._stack = workspace, stack
        self._one_matter = stack.enter_context(ExitStack())
        self._open: dict[Scope, Shelf] = {}
        self._embedders: dict[str, Embedder] = {}

    @cached_property
    def reranker(self) -> "Reranker":
        from models.cross_encoders import Reranker

        return Reranker(self.workspace.settings.models.reranker)

    def of(self, matter: str | None) -> Shelf | None:
        """The matter's shelf or, for no matter, the library's. One matter is open at a time."""
        scope = self.workspace.scope(matter)
        if scope not in self._open and (row := generations.live(scope)):
            setup.use_java()
            if matter:
                self._one_matter.close()
                self._open = {s: shelf for s, shelf in self._open.items() if not s.matter}
            stack = self._one_matter if matter else self._stack
            opened = generations.opened(scope, row.generation, self.workspace.milvus(scope))
            embedder = self._embedders.setdefault(row.embedder, Embedder(row.embedder))
            self._open[scope] = Shelf(row, stack.enter_context(opened), Catalog(scope), embedder)
        return self._open.get(scope)

    def require(self, matter: str | None) -> list[Shelf]:
        shelves = [shelf for name in dict.fromkeys([None, matter]) if (shelf := self.of(name))]
        if not shelves:
            raise BadInput(
                "nothing is indexed yet; run `nightclerk ingest`, then `nightclerk index`"
            )
        return shelves

    def rerank(self, text: str, entries: Sequence[Entry]) -> list[Hit]:
        scores = self.reranker.scores(text, [entry.text for entry in entries])
        return [Hit(e.document, e.passage, score) for e, score in zip(entries, scores, strict=True)]


@contextmanager
def opened(workspace: Workspace) -> Iterator[Shelves]:
    with ExitStack() as stack:
        yield Shelves(workspace, stack)
